weight: 5
difficulty: 4
puzzle:
  params:
    - {name: x1, type: int, range: [1, 1000]}
    - {name: y1, type: int, range: [1, 1000]}
    - {name: x2, type: int, range: [1, 1000]}
    - {name: y2, type: int, range: [1, 1000]}
  returns: int
  probes: true
  clue:
    en: Two squares of a very large board.
    zh: 一张巨大棋盘上的两个格子。
  examples:
    - [1, 1, 1, 1]
    - [1, 1, 2, 2]
    - [1, 1, 6, 6]
    - [1, 1, 1, 2]
    - [1, 1, 1, 3]
    - [1, 1, 2, 3]
    - [1, 1, 5, 3]
    - [2, 5, 5, 2]
    - [4, 4, 7, 4]
  hints:
    - en: Start from one square, and mark on squared paper the result for each square near it. -1 means never.
      zh: 固定起点，在方格纸上标出附近每一格的结果。-1 表示永远到不了。
    - en: The result counts the moves of a chess piece that never leaves its colour.
      zh: 结果是国际象棋中某个棋子要走的步数，它永远只走同一种颜色的格子。
    - en: A bishop needs no move to stay, one along a diagonal, and two to any other square of its colour. The colour is (x + y) % 2.
      zh: 象留在原地是 0 步，同一条斜线上是 1 步，到其他同色格是 2 步。格子的颜色是 (x + y) % 2。
