def Puzzle(a, b, c, d):
    return max(0, min(b, d) - max(a, c))
