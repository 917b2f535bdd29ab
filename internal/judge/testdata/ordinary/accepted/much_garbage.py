kept = [[0] * 1_000_000 for _ in range(18)]
for _ in range(100):
    garbage = [0] * 1_000_000
print(sum(map(int, input().split())))
