def Puzzle(r1, c1, r2, c2, strs):
    """Floods a bit mask, in which a column of padding keeps the rows apart."""
    stride = len(strs[0]) + 1
    free = sum(1 << r * stride + c for r, row in enumerate(strs) for c, cell in enumerate(row) if cell == ".")
    wet, steps = 1 << r1 * stride + c1, 0
    while not wet >> r2 * stride + c2 & 1:
        wider = (wet | wet << 1 | wet >> 1 | wet << stride | wet >> stride) & free
        if wider == wet:
            return "No path found!"
        wet, steps = wider, steps + 1
    return str(steps)
