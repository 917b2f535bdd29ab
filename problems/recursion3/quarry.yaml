weight: 5
difficulty: 4
puzzle:
  params:
    - {name: a, type: int, range: [1, 500]}
    - {name: b, type: int, range: [1, 500]}
  returns: int
  probes: true
  clue:
    en: A sheet of paper, and a pair of scissors.
    zh: 一张纸，一把剪刀。
  examples:
    - [1, 1]
    - [7, 7]
    - [5, 1]
    - [6, 2]
    - [2, 6]
    - [3, 2]
    - [5, 2]
    - [5, 3]
    - [30, 20]
    - [8, 5]
  hints:
    - en: Doubling both numbers changes nothing. Compare the result for a and b with that for a - b and b.
      zh: 两个数同时翻倍，结果不变。比较一下 a、b 的结果和 a - b、b 的结果。
    - en: From a sheet that is a by b, cut off the largest square that you can. Do the same with what is left.
      zh: 从 a × b 的纸上剪下一个尽可能大的正方形，再对剩下的部分做同样的事。
    - en: Count the squares. A square sheet gives 1. Otherwise subtract the shorter side from the longer, find the result for that smaller sheet, and add 1.
      zh: 数一数正方形的个数。纸是正方形时为 1；否则把长边减去短边，求出剩下那张纸的结果，再加 1。
