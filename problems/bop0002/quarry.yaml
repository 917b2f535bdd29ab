weight: 7
difficulty: 6
puzzle:
  params:
    - {name: a, type: "int[]", length: [1, 8], range: [1, 100]}
  returns: int
  clue:
    en: Somewhere in between.
    zh: 不大不小，居于其间。
  examples:
    - [[4, 4, 4]]
    - [[10, 5]]
    - [[2, 8]]
    - [[1, 100]]
  hints:
    - en: The result lies between the least and the greatest number, and never above their average.
      zh: 结果介于最小值和最大值之间，而且从不超过平均数。
    - en: It is another kind of mean, which multiplies instead of adding, and it is rounded down.
      zh: 这是另一种平均数：不是相加而是相乘，最后向下取整。
    - en: With n numbers, find the greatest whole number whose nth power is at most their product. Use 64-bit integers, since floating point is not exact enough.
      zh: 设有 n 个数，求 n 次方不超过它们乘积的最大整数。浮点数不够精确，请用 64 位整数。
