def Puzzle(a):
    out, seen = [], {}
    for i, x in enumerate(a):
        out.append(i - seen.get(x, i))
        seen[x] = i
    return out
