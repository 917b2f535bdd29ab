"""Runs before every Python program: only the memory limit bounds its recursion."""

import sys

sys.setrecursionlimit(2**30)
