def Puzzle(s):
    half = len(s) // 2
    return s[half:] + s[:half]
