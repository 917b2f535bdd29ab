def Puzzle(g):
    return ["".join(column) for column in zip(*g[::-1])]
