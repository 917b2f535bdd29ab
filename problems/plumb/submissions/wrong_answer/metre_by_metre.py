for depth in range(1, int(input()) + 1):
    print("?", depth, flush=True)
    if input() == "wet":
        break
print("!", depth)
