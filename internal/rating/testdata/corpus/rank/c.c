#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int *Puzzle(double *a, int n) {
    int *r = calloc(n, 4);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) r[i] += a[j] < a[i];
    return r;
}
