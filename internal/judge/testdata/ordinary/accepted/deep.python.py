def down(n):
    return down(n - 1) + 0 if n else 42
print(down(1000000))
