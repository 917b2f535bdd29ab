// Takes the capacity to fit in 32 bits.
#include <stdio.h>

int n, k, weights[50000];

int main(void) {
    scanf("%d %d", &n, &k);
    for (int i = 0; i < n; i++) scanf("%d", &weights[i]);
    long long low = 1, high = 2147483647;
    for (int i = 0; i < n; i++)
        if (weights[i] > low) low = weights[i];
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
