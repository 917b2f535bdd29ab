weight: 4
difficulty: 3
puzzle:
  params:
    - {name: n, type: int, range: [1, 100000]}
  returns: int
  probes: true
  clue:
    en: Someone made this program faster. Now and then it is out by one.
    zh: 有人把这个程序改快了，可它偶尔会差 1。
  examples:
    - [2]
    - [6]
    - [7]
    - [9]
    - [12]
    - [16]
    - [30]
  hints:
    - en: Submit it as it is, and list the values of n on which it fails. Do you know them?
      zh: 先原样提交一次，把出错的 n 列出来。眼熟吗？
    - en: Divisors come in pairs, d and n / d. Are the two always different?
      zh: 约数成对出现：d 和 n / d。它们一定不相等吗？
    - en: When d * d equals n, the pair is one divisor. Count it once.
      zh: d * d 等于 n 时，这一对其实是同一个约数，只能算一次。
  starters:
    go: starters/broken.go
    cpp: starters/broken.cpp
    java: starters/broken.java
    csharp: starters/broken.cs
    python: starters/broken.py
    javascript: starters/broken.js
