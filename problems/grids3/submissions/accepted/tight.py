def Puzzle(g):
    fence = 0
    for r, row in enumerate(g):
        for c, x in enumerate(row):
            if x == "#":
                fence += 4 - 2 * (r > 0 and g[r - 1][c] == x) - 2 * (c > 0 and row[c - 1] == x)
    return fence
