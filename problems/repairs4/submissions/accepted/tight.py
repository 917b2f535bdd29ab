def Puzzle(a):
    b = a.copy()
    for i in range(1, len(a) - 1):
        a[i] = (b[i - 1] + b[i] + b[i + 1]) // 3
    return a
