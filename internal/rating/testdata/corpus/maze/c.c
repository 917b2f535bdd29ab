#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int q[999][3], end;
char out[9];

void push(int r, int c, int d) { memcpy(q[end++], (int[]){r, c, d}, 12); }

char *Puzzle(int r1, int c1, int r2, int c2, char **g, int n) {
    end = 0;
    push(r1, c1, 0);
    for (int i = 0; i < end; i++) {
        int r = q[i][0], c = q[i][1], d = q[i][2];
        if (r == r2 && c == c2) return sprintf(out, "%d", d), out;
        if (r >= 0 && c >= 0 && r < n && g[r][c] == '.') {
            g[r][c] = '#';
            push(r + 1, c, ++d), push(r - 1, c, d), push(r, c + 1, d), push(r, c - 1, d);
        }
    }
    return "No path found!";
}
