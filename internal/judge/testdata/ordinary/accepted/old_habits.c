#include <math.h>
#include <stdio.h>
main() {
    int a, b;
#ifndef ONLINE_JUDGE
    freopen("in.txt", "r", stdin);
#endif
    while (scanf("%d %d", &a, &b) != EOF) printf("%.0f\n", sqrt(pow(a + b, 2)));
}
