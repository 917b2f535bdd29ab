from itertools import accumulate, product


def Puzzle(n):
    found = []
    for steps in product((1, -1), repeat=2 * n):
        if sum(steps) == 0 and all(depth >= 0 for depth in accumulate(steps)):
            found.append("".join("(" if step > 0 else ")" for step in steps))
    return found
