def Puzzle(r1, c1, r2, c2, g):
    seen = set()
    q = [(r1, c1, 0)]
    for r, c, d in q:
        if r == r2 and c == c2:
            return str(d)
        if d < 60 and 0 <= r < len(g) and 0 <= c < len(g[0]) and g[r][c] == "." and (r, c) not in seen:
            seen.add((r, c))
            d += 1
            q += (r + 1, c, d), (r - 1, c, d), (r, c + 1, d), (r, c - 1, d)
    return "No path found!"
