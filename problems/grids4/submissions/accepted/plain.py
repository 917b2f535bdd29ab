def Puzzle(g):
    cells = [list(row) for row in g]
    for _ in g:
        for r in range(1, len(g)):
            for c in range(len(g[0])):
                if cells[r - 1][c] == "o" and cells[r][c] == ".":
                    cells[r - 1][c] = "."
                    cells[r][c] = "o"
    return ["".join(row) for row in cells]
