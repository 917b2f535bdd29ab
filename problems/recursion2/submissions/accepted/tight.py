def Puzzle(s):
    return s and Puzzle(s[:-1]) + s[-1] + Puzzle(s[:-1])
