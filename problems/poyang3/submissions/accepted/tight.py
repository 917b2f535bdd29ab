def Puzzle(a, flag):
    return [all(y < x for y in (a[i + 1:] if flag else a[:i])) for i, x in enumerate(a)]
