#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int Puzzle(char *a, char *b) {
    int t[99][99] = {0};
    for (int i = 0; a[i]; i++)
        for (int j = 0; b[j]; j++)
            t[i + 1][j + 1] = a[i] == b[j] ? t[i][j] + 1 : fmax(t[i][j + 1], t[i + 1][j]);
    return t[strlen(a)][strlen(b)];
}
