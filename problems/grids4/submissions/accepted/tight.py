def Puzzle(g):
    columns = ["#".join("".join(sorted(part)) for part in "".join(column).split("#")) for column in zip(*g)]
    return ["".join(row) for row in zip(*columns)]
