def Puzzle(a, b):
    return (a + b - 1) % 12 + 1
