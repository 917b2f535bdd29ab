def Puzzle(n):
    out = []

    def walk(s, open, shut):
        if not shut:
            out.append(s)
        if open:
            walk(s + "(", open - 1, shut)
        if shut > open:
            walk(s + ")", open, shut - 1)

    walk("", n, n)
    return out
