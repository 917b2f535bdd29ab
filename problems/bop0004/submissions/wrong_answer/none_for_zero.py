def Puzzle(n):
    if n < 2:
        return ["()"] * n
    return sorted({s[:i] + "()" + s[i:] for s in Puzzle(n - 1) for i in range(len(s))})
