#include <stdio.h>
char block[1 << 19];
int main(void) {
    for (int i = 0; i < 2000; i++) {
        char name[32];
        sprintf(name, "/tmp/%d", i);
        FILE *f = fopen(name, "w");
        fwrite(block, 1, sizeof block, f), fclose(f);
    }
}
