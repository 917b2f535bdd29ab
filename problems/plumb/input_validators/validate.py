"""Exits with 42 if the test on standard input, which is n and d, is valid."""
import re
import sys

text = sys.stdin.read()
assert re.fullmatch(r"[1-9]\d* [1-9]\d*\n", text), "want a line of two positive integers"
n, d = map(int, text.split())
assert d <= n <= 10**9, "want d <= n <= 10^9"
sys.exit(42)
