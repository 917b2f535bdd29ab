def Puzzle(n):
    product = 1
    for digit in str(n):
        product *= int(digit) or 1
    return product
