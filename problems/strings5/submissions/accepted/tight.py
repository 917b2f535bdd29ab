def Puzzle(s, t):
    for i in range(len(s) + 1):
        if t.startswith(s[i:]):
            return s[:i] + t
