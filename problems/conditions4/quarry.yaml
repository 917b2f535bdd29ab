weight: 4
difficulty: 3
puzzle:
  params:
    - {name: a, type: int, range: [1, 10000]}
    - {name: b, type: int, range: [1, 10000]}
    - {name: c, type: int, range: [1, 10000]}
  returns: string
  probes: true
  clue:
    en: Three sticks.
    zh: 三根木棍。
  examples:
    - [3, 4, 5]
    - [4, 4, 5]
    - [3, 4, 6]
    - [3, 4, 8]
    - [13, 5, 12]
    - [7, 7, 7]
    - [2, 9, 8]
    - [5, 2, 3]
  hints:
    - en: The order of the numbers does not matter. What can you make of three sticks, and when can you not?
      zh: 三个数的顺序无关紧要。三根木棍能搭成什么？什么时候搭不成？
    - en: The word describes a triangle's largest angle. A flat triangle is none.
      zh: 结果描述的是三角形最大的角。压成一条线的不算三角形。
    - en: If the two shorter sides together exceed the longest, compare the sum of their squares with its square.
      zh: 如果两条短边之和大于最长边，就比较它们的平方和与最长边的平方。
