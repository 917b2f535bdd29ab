"""Exits with 42 if the test on standard input is valid. A group may give its greatest n, k and weight."""
import re
import sys

most_n, most_k, heaviest = map(int, sys.argv[1:] or [50000, 50000, 10**9])
text = sys.stdin.read()
assert re.fullmatch(r"[1-9]\d* [1-9]\d*\n[1-9]\d*( [1-9]\d*)*\n", text), "want two lines of positive integers"
n, k, *weights = map(int, text.split())
assert n == len(weights) <= most_n, f"want n weights, and at most {most_n}"
assert k <= min(n, most_k), "there are too many trips"
assert max(weights) <= heaviest, "a block is too heavy"
sys.exit(42)
