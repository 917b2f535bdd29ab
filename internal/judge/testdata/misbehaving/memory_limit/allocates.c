#include <stdlib.h>
#include <string.h>
char *volatile block;
int main(void) { for (int i = 0; i < 1000; i++) memset(block = malloc(1 << 20), 1, 1 << 20); }
