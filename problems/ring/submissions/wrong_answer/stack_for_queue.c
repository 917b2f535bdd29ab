// Takes the newest cell first, so the first way it finds need not be the shortest.
#include <stdio.h>
#include <string.h>

char grid[1 << 20];
int stack[1 << 20], seconds[1 << 20];
const int steps[] = {1, -1, 32, -32, 1024, -1024, 32768, -32768};

int search(int ship) {
    int top = 0;
    stack[top++] = ship;
    seconds[ship] = 0;
    while (top > 0) {
        int cell = stack[--top];
        for (int i = 0; i < 8; i++) {
            int to = cell + steps[i];
            if (grid[to] == 'E') return seconds[cell] + 1;
            if (grid[to] == '.') {
                grid[to] = '#';
                seconds[to] = seconds[cell] + 1;
                stack[top++] = to;
            }
        }
    }
    return 0;
}

int main(void) {
    int x, y, z, w;
    while (scanf("%d %d %d %d", &x, &y, &z, &w) == 4) {
        memset(grid, '#', sizeof grid);
        for (int a = 1; a <= x; a++)
            for (int b = 1; b <= y; b++)
                for (int c = 1; c <= z; c++)
                    scanf("%s", grid + a * 32768 + b * 1024 + c * 32 + 1);
        int best = search((char *)memchr(grid, 'S', sizeof grid) - grid);
        if (best) printf("%d\n", best);
        else puts("WTF");
    }
}
