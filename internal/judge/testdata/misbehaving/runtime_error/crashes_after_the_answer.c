#include <stdio.h>
int main(void) { puts("42"), fflush(stdout); return *(volatile int *)0; }
