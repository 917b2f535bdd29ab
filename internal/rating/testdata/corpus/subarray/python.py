def Puzzle(a):
    best = run = 0
    for x in a:
        run = max(run + x, 0)
        best = max(best, run)
    return best
