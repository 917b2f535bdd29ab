weight: 3
difficulty: 2
puzzle:
  params:
    - {name: a, type: int, range: [0, 1000]}
    - {name: b, type: int, range: [0, 1000]}
  returns: int
  probes: true
  clue:
    en: Oranges, stacked at a market.
    zh: 集市上码成一堆的橙子。
  examples:
    - [1, 1]
    - [1, 2]
    - [1, 3]
    - [1, 4]
    - [3, 3]
    - [3, 4]
    - [10, 10]
    - [10, 11]
    - [5, 2]
  hints:
    - en: Begin with the rows in which a equals b. Then see what one more in b adds.
      zh: 先看 a 等于 b 的几行，再看 b 加 1 时结果多了多少。
    - en: Each layer of the stack is a square. The top one has side a, and the bottom one side b.
      zh: 每一层都是正方形：最上层边长为 a，最下层边长为 b。
    - en: Add up i * i for every i from a to b.
      zh: 对从 a 到 b 的每个 i，把 i * i 加起来。
