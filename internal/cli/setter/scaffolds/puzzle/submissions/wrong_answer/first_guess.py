def Puzzle(a):
    return max(a) - a[0]
