from math import prod


def Puzzle(a):
    n, product, root = len(a), prod(a), 100
    while root**n > product:
        root = ((n - 1) * root + product // root ** (n - 1)) // n
    return root
