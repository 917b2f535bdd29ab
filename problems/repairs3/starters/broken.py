def Puzzle(s):
    depth = 0
    for c in s:
        if c == "(":
            depth += 1
        else:
            depth -= 1
    return depth == 0
