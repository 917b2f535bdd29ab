// Each child is within the limit, and the parent answers whatever becomes of them.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
char *volatile block;
int main(void) {
    for (int i = 0; i < 4; i++)
        if (!fork()) memset(block = malloc(24 << 20), 1, 24 << 20), pause();
    wait(0);
    puts("42");
}
