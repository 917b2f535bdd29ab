def Puzzle(n):
    return n - n % 100 + n % 10 * 10 + n // 10 % 10
