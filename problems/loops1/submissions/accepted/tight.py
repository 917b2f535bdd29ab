def Puzzle(a, b):
    return sum(i * i for i in range(a, b + 1))
