weight: 6
difficulty: 5
puzzle:
  params:
    - {name: a, type: "int[]", length: [0, 12], range: [0, 64]}
  returns: int[]
  probes: true
  clue:
    en: One swipe of a finger.
    zh: 手指轻轻一划。
  examples:
    - [[0, 0, 2, 0]]
    - [[0, 4, 0, 8]]
    - [[2, 2, 0, 0]]
    - [[4, 0, 0, 4]]
    - [[2, 2, 2, 0]]
    - [[2, 2, 4, 8]]
    - [[8, 8, 8, 8]]
    - [[3, 5, 5, 3]]
  hints:
    - en: The length and the sum stay the same. Think of 0 as an empty place.
      zh: 长度不变，总和也不变。把 0 看成空位。
    - en: The numbers slide to the left, and two equal ones that meet become one, as in the game 2048.
      zh: 所有数向左滑动，两个相等的数碰上就合成一个，和 2048 游戏一样。
    - en: Drop the zeros. From the left, join equal neighbours, but never one that has just been joined. Fill up with zeros.
      zh: 先去掉 0；从左往右合并相等的相邻两数，刚合并出来的不再参与；最后用 0 补齐。
