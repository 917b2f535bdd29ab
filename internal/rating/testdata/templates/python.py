#!/usr/bin/env python3
"""This remark is unused."""
from __future__ import annotations
import sys, enum, heapq, re, fractions, decimal, random, typing
from collections import namedtuple
from dataclasses import dataclass
from functools import lru_cache

sys.setrecursionlimit(10 ** 6)
DEBUG = False
UNUSED_MOD, UNUSED_INF = 10 ** 9 + 7, float("inf")
unused_table: list[int] = [i * i for i in range(9)]
unused_read = lambda: int(input())
Pair = namedtuple("Pair", "a b")


@lru_cache(None)
def unused_gcd(a, b):
    return unused_gcd(b, a % b) if b else a


class UnusedTree:
    size = 0


class Empty:
    def unused_method(self):
        "unused"


@dataclass
class Total:
    '''unused'''
    value: int = 0

    def __str__(self):  # unused
        return f"{self.value:d}"

    @property
    def unused_half(self): return self.value // 2


def main():
    """unused"""; Empty()
    pair = Pair(*map(int,  # unused
                     input().split()))
    if pair:
        if DEBUG:
            print("unused")
    else:
        return
    print(Total(pair.a + \
        pair.b))


if __name__ == "__main__":
    main()
