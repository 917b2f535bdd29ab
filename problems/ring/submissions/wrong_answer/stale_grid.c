// Does not clear the grid, so cells of an earlier, larger case can be entered.
#include <stdio.h>
#include <string.h>

char grid[1 << 20];
int queue[1 << 20], seconds[1 << 20];
const int steps[] = {1, -1, 32, -32, 1024, -1024, 32768, -32768};

int search(int ship) {
    int head = 0, tail = 0;
    queue[tail++] = ship;
    seconds[ship] = 0;
    grid[ship] = '#';
    while (head < tail) {
        int cell = queue[head++];
        for (int i = 0; i < 8; i++) {
            int to = cell + steps[i];
            if (grid[to] == 'E') return seconds[cell] + 1;
            if (grid[to] == '.') {
                grid[to] = '#';
                seconds[to] = seconds[cell] + 1;
                queue[tail++] = to;
            }
        }
    }
    return 0;
}

int main(void) {
    int x, y, z, w;
    while (scanf("%d %d %d %d", &x, &y, &z, &w) == 4) {
        for (int a = 1; a <= x; a++)
            for (int b = 1; b <= y; b++)
                for (int c = 1; c <= z; c++)
                    scanf("%s", grid + a * 32768 + b * 1024 + c * 32 + 1);
        int best = search((char *)memchr(grid, 'S', sizeof grid) - grid);
        if (best) printf("%d\n", best);
        else puts("WTF");
    }
}
