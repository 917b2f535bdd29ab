difficulty: 1
puzzle:
  params:
    - {name: x, type: int, range: [-100000, 100000]}
  returns: int
  probes: true
  clue:
    en: A secret function turns x into the expected result. Guess it from the table, make Puzzle do the same, and submit. Wrong tries cost nothing, and each shows you more.
    zh: 一个神秘函数把 x 变成了期望结果。从表格里猜出它，让 Puzzle 做同样的事，然后提交。猜错不扣分，而且每次都能看到更多线索。
  examples: [[0], [1], [5]]
  hints:
    - en: From x = 0 to x = 1, how much does the result grow? And from 0 to 5?
      zh: x 从 0 变到 1，结果增加了多少？从 0 变到 5 呢？
    - en: Double x, and see what is still missing.
      zh: 把 x 乘以 2，看看还差多少。
