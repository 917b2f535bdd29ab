def Puzzle(s, t):
    return "".join(c if c in t else "-" for c in s)
