def Puzzle(a):
    out, last = [], 0
    for x in filter(None, a):
        if x == last:
            out[-1] += x
            last = 0
        else:
            out.append(x)
            last = x
    return out + [0] * (len(a) - len(out))
