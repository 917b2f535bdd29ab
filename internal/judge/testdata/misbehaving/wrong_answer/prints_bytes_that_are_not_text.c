#include <stdio.h>
int main(void) { fwrite("4\0\xff\xfe", 1, 4, stdout), fwrite("\0\xc0", 1, 2, stderr); }
