#include <stdio.h>
int down(int n) { volatile char frame[160]; frame[0] = 0; return n ? down(n - 1) + frame[0] : 42; }
int main(void) { printf("%d\n", down(1200000)); }
