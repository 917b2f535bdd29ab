# Sweeps forwards and then backwards in time, keeping the cells on a fitting walk.
# The cell x,y is at x * SIDE + y, which leaves a border around the city.
SIDE = 102


def fill(city, left, top, right, bottom, value):
    for x in range(left, right + 1):
        city[x * SIDE + top:x * SIDE + bottom + 1] = [value] * (bottom - top + 1)


def sweep(cities):
    for other, now in zip(cities, cities[1:]):
        for c, possible in enumerate(now):
            if possible:
                now[c] = other[c] or other[c - 1] or other[c + 1] or other[c - SIDE] or other[c + SIDE]


for k, header in enumerate(iter(input, "0 0 0"), 1):
    w, h, t = map(int, header.split())
    cities = [[False] * (w + 2) * SIDE for _ in range(t)]
    for city in cities:
        fill(city, 1, 1, w, h, True)
    for _ in range(int(input())):
        i, *rectangle = map(int, input().split())
        fill(cities[i - 1], *rectangle, False)
    sweep(cities)
    sweep(cities[::-1])

    answer = ""
    for i, city in enumerate(cities, 1):
        if sum(city) == 1:
            x, y = divmod(city.index(True), SIDE)
            answer += f"Time step {i}: The robber has been at {x},{y}.\n"
    if not any(cities[0]):
        answer = "The robber has escaped.\n"
    print(f"Robbery #{k}:")
    print(answer or "Nothing known.\n")
