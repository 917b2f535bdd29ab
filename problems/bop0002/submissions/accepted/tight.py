import math


def Puzzle(a):
    return int(math.exp(sum(math.log(x) for x in a) / len(a)) + 1e-12)
