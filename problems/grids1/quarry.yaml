weight: 4
difficulty: 3
puzzle:
  params:
    - {name: g, type: "int[][]", length: [1, 8], inner_length: [1, 8], range: [0, 99]}
  returns: int[]
  probes: true
  clue:
    en: A town, seen from far to the south. The rows are equally long.
    zh: 从南边远远望去的一座小城。每一行都一样长。
  examples:
    - [[[4, 7, 1]]]
    - [[[3], [9], [5]]]
    - [[[1, 8], [6, 2]]]
    - [[[5, 0, 2], [1, 7, 3]]]
    - [[[10, 20], [40, 15], [30, 5]]]
  hints:
    - en: Write the rows one under another. How many numbers are in the result?
      zh: 把各行上下对齐写出来。结果里有几个数？
    - en: There is one number for each column, and it comes from that column.
      zh: 每一列对应一个数，而且这个数就来自那一列。
    - en: Take the greatest number of each column.
      zh: 取每一列的最大值。
