def Puzzle(a, t):
    return Puzzle(a[1:], t) + Puzzle(a[1:], t - a[0]) if a else int(t == 0)
