def Puzzle(a, b, c):
    a, b, c = sorted([a, b, c])
    d = a * a + b * b - c * c
    return "none" if a + b <= c else "sharp" if d > 0 else "blunt" if d else "square"
