import math


def Puzzle(a):
    return int(math.prod(a) ** (1 / len(a)) + 1e-6)
