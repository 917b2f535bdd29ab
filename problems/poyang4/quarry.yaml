weight: 6
puzzle:
  params:
    - {name: g, type: "int[][]", length: [1, 8], inner_length: [1, 8], range: [0, 99]}
  returns: int[]
  probes: true
  clue: {en: The rows are equally long., zh: 每一行都一样长。}
  examples:
    - [[[1, 2], [3, 4]]]
