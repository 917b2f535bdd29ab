def Puzzle(x):
    return 2 * x + 1
