def Puzzle(x):
    return 5 * x - 28 if x > 10 else 2 * x + 2 if x > 3 else 8
