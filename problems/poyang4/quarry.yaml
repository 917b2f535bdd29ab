weight: 6
difficulty: 5
puzzle:
  params:
    - {name: g, type: "int[][]", length: [1, 8], inner_length: [1, 8], range: [0, 99]}
  returns: int[]
  probes: true
  clue: {en: The rows are equally long., zh: 每一行都一样长。}
  examples:
    - [[[1, 2], [3, 4]]]
    - [[[1, 2, 3], [4, 5, 6], [7, 8, 9]]]
  hints:
    - en: Every number appears once. Write out the 3 by 3 grid, and trace their order.
      zh: 每个数恰好出现一次。把 3 × 3 的网格写出来，按结果的顺序连线。
    - en: The walk starts at the top left and winds inwards, clockwise.
      zh: 从左上角出发，顺时针一圈圈向里绕。
    - en: Go straight until you would leave the grid or meet a cell that you have visited, and then turn right.
      zh: 一直往前走，快要出界或碰到走过的格子时就右转。
