def Puzzle(a, b):
    count = carry = 0
    while a + b:
        carry = (a % 10 + b % 10 + carry) // 10
        count += carry
        a //= 10
        b //= 10
    return count
