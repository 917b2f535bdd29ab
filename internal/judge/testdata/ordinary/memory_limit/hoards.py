all = []
while True:
    all.append([1] * 100000)
