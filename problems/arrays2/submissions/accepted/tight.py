def Puzzle(a):
    return max(max(a[i:]) - x for i, x in enumerate(a))
