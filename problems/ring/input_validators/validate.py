"""Checks an input of The Ring: exit 42 if it is valid, 43 if not."""
import re
import sys

MAX_CASES = 30
MAX_SIDE = 30
HEADER = re.compile(rb"([1-9]\d?) ([1-9]\d?) ([1-9]\d?) ([1-9]\d?)\n")


def require(condition, message):
    if not condition:
        print(message, file=sys.stderr)
        sys.exit(43)


data = sys.stdin.buffer.read()
require(data, "no cases")
at = case = 0
while at < len(data):
    case += 1
    require(case <= MAX_CASES, f"more than {MAX_CASES} cases")
    header = HEADER.match(data, at)
    require(header, f"case {case}: want a line of four sides")
    x, y, z, w = map(int, header.groups())
    require(max(x, y, z, w) <= MAX_SIDE, f"case {case}: a side is over {MAX_SIDE}")

    lines = x * y * z
    at = header.end() + lines * (w + 1)
    grid = data[header.end():at]
    require(grid[w::w + 1] == b"\n" * lines and grid.count(b"\n") == lines,
            f"case {case}: want {lines} lines of {w} characters")
    require(grid.translate(None, b".#\n") in (b"SE", b"ES"),
            f"case {case}: want one S, one E and otherwise only . and #")
sys.exit(42)
