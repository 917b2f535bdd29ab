def Puzzle(a, b):
    return 1 if a == b else 1 + Puzzle(abs(a - b), min(a, b))
