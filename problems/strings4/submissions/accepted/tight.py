def Puzzle(s):
    out = ""
    for c in s:
        out = out[:-1] if c == "<" else out + c
    return out
