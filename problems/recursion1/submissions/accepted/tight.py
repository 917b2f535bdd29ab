def Puzzle(a, b, n):
    return a if n == 0 else Puzzle(b, a + b, n - 1)
