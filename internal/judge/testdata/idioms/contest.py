import array, bisect, cmath, collections, copy, datetime, heapq, io, itertools, math, operator, os, random, re, string
import sys, threading, typing
from decimal import Decimal, getcontext
from fractions import Fraction
from functools import lru_cache

sys.setrecursionlimit(10**6)
input = io.BytesIO(os.read(0, os.fstat(0).st_size or 1 << 16)).readline


@lru_cache(maxsize=None)
def cached(n):
    return cached(n - 1) + 1 if n else 0


def through_builtins(n):
    return 1 + max(through_builtins(k) for k in [n - 1]) if n else 0


def main():
    assert cached(30_000) == 30_000 and through_builtins(15_000) == 15_000
    a, b = map(int, input().split())
    line = input().decode().strip()
    getcontext().prec = 50
    assert str(Decimal(2).sqrt()).startswith("1.41421356237309504880") and Fraction(2, 4) * 2 == 1
    assert len(str(10**9999)) == 10000 and pow(2, -1, 7) == 4 and math.comb(5, 2) == 10 and len(line) == 5
    print(a + b, line + " 再见", sep="\n")
    sys.stdout.write(f"{math.pi:.2f} {1_000_000_007}\n")


threading.stack_size(1 << 27)
threading.Thread(target=main).start()
