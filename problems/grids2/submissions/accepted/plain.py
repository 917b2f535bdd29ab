def Puzzle(g):
    out = []
    for c in range(len(g[0])):
        line = ""
        for row in g:
            line = row[c] + line
        out.append(line)
    return out
