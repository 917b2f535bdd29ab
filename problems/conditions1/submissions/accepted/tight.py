def Puzzle(a, b):
    return "up" if b - a > 2 else "down" if a - b > 2 else "steady"
