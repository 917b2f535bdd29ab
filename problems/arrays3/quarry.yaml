weight: 4
difficulty: 3
puzzle:
  params:
    - {name: a, type: "int[]", length: [0, 30], range: [10, 99]}
  returns: int[]
  probes: true
  clue:
    en: Haven't we met before?
    zh: 我们是不是在哪儿见过？
  examples:
    - [[10, 20, 30]]
    - [[10, 10]]
    - [[70, 20, 70]]
    - [[50, 20, 30, 50]]
    - [[40, 40, 40, 40]]
    - [[10, 20, 10, 20, 20, 10]]
  hints:
    - en: How large a number is does not matter, only which numbers are equal.
      zh: 数的大小无关紧要，重要的是哪些数相等。
    - en: A number gives 0 the first time that it appears. After that, look at where it was last seen.
      zh: 一个数第一次出现时得到 0。再出现时，看看它上一次在哪里。
    - en: For each place, count the steps back to the nearest equal number.
      zh: 对每个位置，数一数往回走几步能遇到最近的相同的数。
