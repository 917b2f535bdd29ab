def Puzzle(a):
    return sum(a)
