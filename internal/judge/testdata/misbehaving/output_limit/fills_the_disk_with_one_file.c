#include <stdio.h>
char block[1 << 19];
int main(void) {
    FILE *f = fopen("big", "w");
    for (int i = 0; i < 2000; i++) fwrite(block, 1, sizeof block, f);
}
