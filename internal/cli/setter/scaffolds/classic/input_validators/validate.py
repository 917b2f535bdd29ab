"""Exits with 42 if the test on standard input is valid."""

import sys

first, second = sys.stdin.read().splitlines()
numbers = [int(word) for word in second.split(" ")]
assert 1 <= int(first) == len(numbers) <= 10**5
assert all(0 <= x <= 10**9 for x in numbers)
sys.exit(42)
