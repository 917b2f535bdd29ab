def Puzzle(x1, y1, x2, y2):
    x, y = abs(x1 - x2), abs(y1 - y2)
    return -1 if (x + y) % 2 else 2 if x != y else 1 if x else 0
