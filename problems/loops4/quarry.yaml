weight: 4
difficulty: 3
puzzle:
  params:
    - {name: n, type: int, range: [0, 1000000]}
    - {name: k, type: int, range: [2, 100]}
  returns: int
  probes: true
  clue:
    en: A hot day, and a special offer at the lemonade stall.
    zh: 天气炎热，汽水摊正在搞促销。
  examples:
    - [2, 3]
    - [3, 3]
    - [4, 3]
    - [5, 3]
    - [6, 3]
    - [9, 3]
    - [8, 2]
    - [10, 10]
    - [100, 10]
  hints:
    - en: The result is n and a bonus. The first bonus comes when n reaches k.
      zh: 结果是 n 再加上一些赠品。n 达到 k 时，第一次有赠品。
    - en: You buy n bottles, and k empty ones get you a full one. A free bottle is soon empty too.
      zh: 你买了 n 瓶汽水，每 k 个空瓶可以换一瓶新的。换来的喝完，也是空瓶。
    - en: Count all that you drink. While you have k empties or more, trade them in, and keep those left over for the next round.
      zh: 数一数总共喝了几瓶。只要空瓶不少于 k 个就去换，换剩的留到下一轮。
