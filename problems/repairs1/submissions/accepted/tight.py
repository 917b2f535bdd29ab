def Puzzle(a):
    best = a[0] + a[1]
    for i in range(1, len(a)):
        best = max(best, a[i - 1] + a[i])
    return best
