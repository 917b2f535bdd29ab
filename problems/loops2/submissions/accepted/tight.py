def Puzzle(n, k):
    while n % k == 0:
        n //= k
    return n
