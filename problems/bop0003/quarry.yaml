weight: 7
difficulty: 6
puzzle:
  params:
    - {name: r1, type: int, range: [0, 11]}
    - {name: c1, type: int, range: [0, 11]}
    - {name: r2, type: int, range: [0, 11]}
    - {name: c2, type: int, range: [0, 11]}
    - {name: strs, type: "string[]", length: [1, 12], inner_length: [1, 12], alphabet: ".#"}
  returns: string
  clue:
    en: You are here.
    zh: 您所在的位置。
  examples:
    - [0, 0, 2, 6, [".#.....", ".#.#.#.", "...#.#."]]
    - [0, 0, 0, 2, [".#.", ".#.", "..."]]
  hints:
    - en: Write the strings one under another. The four numbers are two places on that map, each a row and a column.
      zh: 把字符串上下对齐写出来。四个数是地图上的两个位置，各由行号和列号组成。
    - en: "Each # is a wall, and a step goes up, down, left or right. How far is it from one place to the other?"
      zh: "# 是墙，每一步可以往上下左右走。从一处到另一处有多远？"
    - en: Search breadth first, and return the fewest steps as text. If there is no way, return "No path found!".
      zh: 用广度优先搜索，把最少步数作为字符串返回。走不通时，返回 "No path found!"。
