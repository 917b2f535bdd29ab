def Puzzle(s):
    return "".join(c for before, c in zip(" " + s, s) if c != before)
