n = int(input())
count = 0
crossed = [False] * n
for i in range(2, n):
    if not crossed[i]:
        count += 1
        for j in range(i, n, i):
            crossed[j] = True
print(count)
