def Puzzle(g):
    return [max(row[c] for row in g) for c in range(len(g[0]))]
