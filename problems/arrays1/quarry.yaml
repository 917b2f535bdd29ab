weight: 3
difficulty: 2
puzzle:
  params:
    - {name: a, type: "int[]", length: [1, 20], range: [-1000, 1000]}
  returns: int[]
  probes: true
  clue:
    en: From a hill walker's notebook.
    zh: 登山者的笔记。
  examples:
    - [[1, 2, 3, 4]]
    - [[1, 4, 9, 16]]
    - [[10, 7]]
    - [[5, 5, 8, 0]]
    - [[6]]
  hints:
    - en: The result has one number fewer. So a fence has one gap fewer than it has posts.
      zh: 结果比输入少一个数。就像一排木桩，空隙总比木桩少一个。
    - en: Each number of the result comes from two neighbours. If a holds heights, it tells of a climb or a descent.
      zh: 结果中的每个数都来自相邻的两个数。把 a 看成海拔，它就是每一段的升降。
    - en: For each i from 1 on, write a[i] - a[i - 1].
      zh: 对从 1 开始的每个 i，写下 a[i] - a[i - 1]。
