#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int n, count, crossed[9999];

int main(void) {
    scanf("%d", &n);
    for (int i = 2; i < n; i++)
        if (!crossed[i]) {
            count++;
            for (int j = i; j < n; j += i) crossed[j] = 1;
        }
    printf("%d\n", count);
}
