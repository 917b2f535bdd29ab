def Puzzle(a):
    return max(a) - min(a)
