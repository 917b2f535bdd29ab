def Puzzle(s):
    out = ""
    for i in range(len(s)):
        if i == 0 or s[i] != s[i - 1]:
            out += s[i]
    return out
