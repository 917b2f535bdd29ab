"""Checks an input of Robbery: exit 42 if it is valid, 43 if not."""
import re
import sys

MAX_CASES = 100
MAX_SIZE = 100
MAX_REPORTS = 100
MAX_VOLUME = 10_000_000
NUMBER = rb"(0|[1-9]\d{0,2})"

line_number = 0


def require(condition, message):
    if not condition:
        print(f"line {line_number}: {message}", file=sys.stderr)
        sys.exit(43)


def read(count):
    global line_number
    line_number += 1
    match = re.fullmatch(b" ".join([NUMBER] * count) + b"\n", sys.stdin.buffer.readline())
    require(match, f"want a line of {count} small integers")
    return [int(number) for number in match.groups()]


cases = volume = 0
while (header := read(3)) != [0, 0, 0]:
    width, height, times = header
    require(all(1 <= size <= MAX_SIZE for size in header), f"W, H and t must be 1 to {MAX_SIZE}")
    cases += 1
    require(cases <= MAX_CASES, f"more than {MAX_CASES} cases")
    volume += width * height * times
    require(volume <= MAX_VOLUME, f"the sum of W * H * t is over {MAX_VOLUME}")

    [reports] = read(1)
    require(reports <= MAX_REPORTS, f"more than {MAX_REPORTS} reports")
    for _ in range(reports):
        time, left, top, right, bottom = read(5)
        require(1 <= time <= times, "want 1 <= ti <= t")
        require(1 <= left <= right <= width, "want 1 <= L <= R <= W")
        require(1 <= top <= bottom <= height, "want 1 <= T <= B <= H")
require(cases, "no cases")
require(not sys.stdin.buffer.read(1), "text follows 0 0 0")
sys.exit(42)
