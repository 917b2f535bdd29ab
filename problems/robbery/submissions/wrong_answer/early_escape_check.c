// Sees an escape only when the reports about one time cover the whole city.
#include <stdio.h>
#include <string.h>

char possible[101][102][102];
int w, h, t, n;

void fill(int i, int left, int top, int right, int bottom, char value) {
    for (int x = left; x <= right; x++)
        for (int y = top; y <= bottom; y++) possible[i][x][y] = value;
}

void narrow(char now[][102], char other[][102]) {
    for (int x = 1; x <= w; x++)
        for (int y = 1; y <= h; y++)
            now[x][y] &= other[x][y] | other[x - 1][y] | other[x + 1][y] | other[x][y - 1] | other[x][y + 1];
}

int main(void) {
    for (int k = 1; scanf("%d %d %d %d", &w, &h, &t, &n) == 4 && w; k++) {
        memset(possible, 0, sizeof possible);
        for (int i = 1; i <= t; i++) fill(i, 1, 1, w, h, 1);
        while (n--) {
            int i, left, top, right, bottom;
            scanf("%d %d %d %d %d", &i, &left, &top, &right, &bottom);
            fill(i, left, top, right, bottom, 0);
        }
        const char *ending = "Nothing known.\n";
        for (int i = 1; i <= t; i++)
            if (!memchr(possible[i], 1, sizeof possible[i])) ending = "The robber has escaped.\n";
        for (int i = 2; i <= t; i++) narrow(possible[i], possible[i - 1]);
        for (int i = t - 1; i > 0; i--) narrow(possible[i], possible[i + 1]);

        printf("Robbery #%d:\n", k);
        for (int i = 1; i <= t; i++) {
            int count = 0, column = 0, row = 0;
            for (int x = 1; x <= w; x++)
                for (int y = 1; y <= h; y++)
                    if (possible[i][x][y]) count++, column = x, row = y;
            if (count == 1) {
                printf("Time step %d: The robber has been at %d,%d.\n", i, column, row);
                ending = "";
            }
        }
        puts(ending);
    }
}
