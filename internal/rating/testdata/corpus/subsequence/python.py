from collections import Counter


def Puzzle(a, b):
    t = Counter()
    for i, x in enumerate(a):
        for j, y in enumerate(b):
            t[i + 1, j + 1] = t[i, j] + 1 if x == y else max(t[i, j + 1], t[i + 1, j])
    return t[len(a), len(b)]
