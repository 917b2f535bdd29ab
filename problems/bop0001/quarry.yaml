weight: 7
difficulty: 4
puzzle:
  params:
    - {name: a, type: "double[]", length: [0, 50], range: [-1000, 1000]}
  returns: int[]
  clue:
    en: Everyone finds their place.
    zh: 各就各位。
  examples:
    - [[2.5, 1, 2.5, 9]]
  hints:
    - en: There is one result for each number, and equal numbers get the same one.
      zh: 每个数对应一个结果，相等的数结果也相同。
    - en: The smallest number always gets 0. Where would each of the others stand in a sorted list?
      zh: 最小的数总是得到 0。排好序之后，其他数各在什么位置？
    - en: For each number, count those in the list that are strictly smaller.
      zh: 对每个数，数一数列表里有几个数严格小于它。
