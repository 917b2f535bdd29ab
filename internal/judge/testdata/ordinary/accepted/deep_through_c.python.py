from functools import cache

@cache
def cached(n):
    return cached(n - 1) if n else 19

def summed(n):
    return sum(summed(k) for k in [n - 1]) if n else 23

print(cached(200_000) + summed(50_000))
