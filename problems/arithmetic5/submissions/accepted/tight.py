def Puzzle(a, b):
    return ((b // 100 - a // 100) * 60 + b % 100 - a % 100) % 1440
