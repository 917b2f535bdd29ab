from bisect import bisect_right
from itertools import accumulate

n, k = map(int, input().split())
sums = [0, *accumulate(map(int, input().split()))]
low, high = 1, sums[n]
while low < high:
    capacity, taken = (low + high) // 2, 0
    for _ in range(k):
        taken = bisect_right(sums, sums[taken] + capacity) - 1
    if taken == n:
        high = capacity
    else:
        low = capacity + 1
print(low)
