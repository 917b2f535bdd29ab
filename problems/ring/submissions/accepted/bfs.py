# Breadth-first search in a flat array of side 32, whose border is blocked.
import sys
from itertools import product


def search(grid):
    ring = grid.index(b"E")
    frontier = [grid.index(b"S")]
    free = grid.replace(b"#", b"\0")
    seconds = 0
    while frontier and free[ring]:
        seconds += 1
        reached = []
        for step in 1, -1, 32, -32, 1024, -1024, 32768, -32768:
            for cell in frontier:
                if free[cell + step]:
                    free[cell + step] = 0
                    reached.append(cell + step)
        frontier = reached
    return "WTF" if free[ring] else seconds


lines = sys.stdin.buffer
for header in lines:
    x, y, z, w = map(int, header.split())
    grid = bytearray(1 << 20)
    for a, b, c in product(range(1, x + 1), range(1, y + 1), range(1, z + 1)):
        start = a * 32768 + b * 1024 + c * 32 + 1
        grid[start:start + w] = next(lines)[:w]
    print(search(grid))
