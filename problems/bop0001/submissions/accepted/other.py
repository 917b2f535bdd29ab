def Puzzle(a):
    first = {}
    for place, x in enumerate(sorted(a)):
        first.setdefault(x, place)
    return [first[x] for x in a]
