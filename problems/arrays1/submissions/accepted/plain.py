def Puzzle(a):
    out = []
    for i in range(1, len(a)):
        out.append(a[i] - a[i - 1])
    return out
