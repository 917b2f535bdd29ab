def Puzzle(a, b):
    total = 0
    for i in range(a, b + 1):
        total += i * i
    return total
