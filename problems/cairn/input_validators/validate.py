"""Exits with 42 if the test on standard input is valid."""
import re
import sys

text = sys.stdin.read()
assert re.fullmatch(r"[1-9]\d*\n[1-9]\d*( [1-9]\d*)*\n", text), "want two lines of positive integers"
n, *weights = map(int, text.split())
assert n == len(weights) <= 10**5, "want n weights, and at most 100000"
assert max(weights) <= 10**9, "a stone is too heavy"
sys.exit(42)
