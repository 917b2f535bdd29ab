import math


def Puzzle(a):
    root = max(a)
    while root ** len(a) > math.prod(a):
        root -= 1
    return root
