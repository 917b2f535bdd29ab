#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int Puzzle(int *a, int n) {
    int best = 0, run = 0;
    while (n--) {
        run = fmax(run + a[n], 0);
        best = fmax(best, run);
    }
    return best;
}
