def Puzzle(a):
    return [y - x for x, y in zip(a, a[1:])]
