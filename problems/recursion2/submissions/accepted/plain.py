def Puzzle(s):
    if s == "":
        return ""
    side = Puzzle(s[:-1])
    return side + s[-1] + side
