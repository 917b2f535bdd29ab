def Puzzle(a):
    best = 0
    lowest = a[0]
    for x in a:
        lowest = min(lowest, x)
        best = max(best, x - lowest)
    return best
