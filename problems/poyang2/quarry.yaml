weight: 4
difficulty: 3
puzzle:
  params:
    - {name: a, type: "double[]", length: [1, 30], range: [-1000, 1000]}
  returns: double
  probes: true
  clue:
    en: Extremes do not impress it.
    zh: 它对极端无动于衷。
  examples:
    - [[3, 100, 1]]
    - [[8, 5]]
    - [[40, 1, 9, 2, 3]]
  hints:
    - en: The order does not matter, and making the greatest of three numbers greater changes nothing.
      zh: 顺序无关紧要；把三个数中最大的再变大，结果也不变。
    - en: Sort the list and look in the middle. If two numbers are there, take their average.
      zh: 排序后看正中间。如果中间有两个数，就取它们的平均数。
