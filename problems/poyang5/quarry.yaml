weight: 6
difficulty: 5
puzzle:
  params:
    - {name: g, type: "bool[][]", length: [1, 8], inner_length: [1, 8]}
  returns: int[][]
  probes: true
  clue: {en: The rows are equally long. Tread carefully., zh: 每一行都一样长。小心脚下。}
  examples:
    - [[[false, true, false, false]]]
  hints:
    - en: Each true becomes -1. What decides the other cells?
      zh: 每个 true 都变成了 -1。其他格子由什么决定？
    - en: Think of Minesweeper.
      zh: 想想扫雷。
    - en: A cell that is false counts the true cells among the eight around it.
      zh: 每个 false 格子里的数，是它周围八格中 true 的个数。
