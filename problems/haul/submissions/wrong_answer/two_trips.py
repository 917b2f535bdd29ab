from itertools import accumulate

n, k = map(int, input().split())
sums = list(accumulate(map(int, input().split())))
print(sums[-1] if k == 1 else min(max(s, sums[-1] - s) for s in sums))
