// Lets a lone block exceed the capacity. It would pass group 3, which it never reaches.
#include <stdio.h>

int n, k, weights[50000];

int main(void) {
    scanf("%d %d", &n, &k);
    for (int i = 0; i < n; i++) scanf("%d", &weights[i]);
    long long low = 1, high = 1LL << 50;
    while (low < high) {
        long long capacity = (low + high) / 2, load = 0;
        int trips = 1;
        for (int i = 0; i < n; i++)
            if ((load += weights[i]) > capacity) trips++, load = weights[i];
        if (trips <= k) high = capacity;
        else low = capacity + 1;
    }
    printf("%lld\n", low);
}
