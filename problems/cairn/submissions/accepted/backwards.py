n = int(input())
weights = list(map(int, input().split()))
seen, total = {0: n}, 0
for first in reversed(range(n)):
    total = (total + weights[first]) % n
    if total in seen:
        print(seen[total] - first)
        print(*range(seen[total], first, -1))
        break
    seen[total] = first
