def Puzzle(a):
    return sum(abs(x) for x in a)
