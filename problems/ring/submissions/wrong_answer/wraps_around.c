// Checks only the ends of the flat array, so a step off one edge comes in at another.
#include <stdio.h>
#include <string.h>

char grid[1 << 20];
int queue[1 << 20], seconds[1 << 20];
int x, y, z, w;

int search(int ship) {
    int steps[] = {1, -1, w, -w, z * w, -z * w, y * z * w, -y * z * w};
    int head = 0, tail = 0;
    queue[tail++] = ship;
    seconds[ship] = 0;
    while (head < tail) {
        int cell = queue[head++];
        for (int i = 0; i < 8; i++) {
            int to = cell + steps[i];
            if (to < 0 || to >= x * y * z * w) continue;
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
    while (scanf("%d %d %d %d", &x, &y, &z, &w) == 4) {
        for (int line = 0; line < x * y * z; line++) scanf("%s", grid + line * w);
        int best = search((char *)memchr(grid, 'S', sizeof grid) - grid);
        if (best) printf("%d\n", best);
        else puts("WTF");
    }
}
