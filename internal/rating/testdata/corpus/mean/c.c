#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int Puzzle(int *a, int n) {
    double s = 0;
    for (int i = 0; i < n; i++) s += log(a[i]);
    return exp(s / n) + 1e-12;
}
