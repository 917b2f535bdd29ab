#pragma GCC optimize("O3,unroll-loops")
#include <assert.h>
#include <inttypes.h>
#include <malloc.h>
#include <math.h>
#include <memory.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>

/* Implicit int, an old-style definition, undeclared functions and mismatched pointers. */
total;
add(a, b) int a, b; { return a + b; }
nothing() { return; }
int ascending(int *a, int *b) { return *a - *b; }

main() {
    int a, b, values[] = {3, 1, 2}, true_or = NULL;
    char line[99], text[99];
    long long big;
    scanf("%d%d ", &a, &b);
    gets(line);
    qsort(values, 3, sizeof(int), ascending);
    nothing();
    assert(values[0] == 1 && abs(-2) == 2 && isdigit('1') && !true_or && clock() >= 0);
    sscanf("1000000007000000000", "%I64d", &big);
    sprintf(text, "%I64d %3I64d %%I64d %" PRId64, big, 1LL, (int64_t) 5);
    assert(!strcmp(text, "1000000007000000000   1 %" "I64d 5"));
    __int128 wide = (__int128) big * big;
    int variable[a];
    variable[0] = wide / big / 1000000000;
    printf("%d\n%s 再见\n%.2Lf %d\n", add(a, b), line, acosl(-1), variable[0]);
}
