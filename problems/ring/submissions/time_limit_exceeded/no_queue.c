// Scans the whole grid once per second instead of keeping a queue.
#include <stdio.h>
#include <string.h>

char grid[1 << 20];
int seconds[1 << 20];
const int steps[] = {1, -1, 32, -32, 1024, -1024, 32768, -32768};

int search(int ship, int end) {
    memset(seconds, -1, sizeof seconds);
    seconds[ship] = 0;
    for (int now = 0, moved = 1; moved; now++) {
        moved = 0;
        for (int cell = 0; cell < end; cell++) {
            if (seconds[cell] != now) continue;
            for (int i = 0; i < 8; i++) {
                int to = cell + steps[i];
                if (grid[to] == 'E') return now + 1;
                if (grid[to] == '.' && seconds[to] < 0) {
                    seconds[to] = now + 1;
                    moved = 1;
                }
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
        int best = search((char *)memchr(grid, 'S', sizeof grid) - grid, (x + 1) * 32768);
        if (best) printf("%d\n", best);
        else puts("WTF");
    }
}
