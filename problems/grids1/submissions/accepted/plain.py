def Puzzle(g):
    out = []
    for c in range(len(g[0])):
        best = 0
        for row in g:
            best = max(best, row[c])
        out.append(best)
    return out
