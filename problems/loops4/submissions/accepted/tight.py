def Puzzle(n, k):
    total = n
    while n >= k:
        total += n // k
        n = n // k + n % k
    return total
