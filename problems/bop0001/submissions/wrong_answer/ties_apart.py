def Puzzle(a):
    order = sorted(range(len(a)), key=a.__getitem__)
    return [order.index(i) for i in range(len(a))]
