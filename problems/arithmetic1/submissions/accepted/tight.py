def Puzzle(a, b):
    return 2 * (a + b) + 4
