#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char s[17], **end;

void walk(char *p, int left, int right) {
    if (!right) *p = 0, *end++ = strdup(s);
    if (left) *p = '(', walk(p + 1, left - 1, right);
    if (right > left) *p = ')', walk(p + 1, left, right - 1);
}

void Puzzle(int n, char **out) {
    end = out;
    walk(s, n, n);
}
