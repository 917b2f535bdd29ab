weight: 6
puzzle:
  params:
    - {name: g, type: "bool[][]", length: [1, 8], inner_length: [1, 8]}
  returns: int[][]
  probes: true
  clue: {en: The rows are equally long. Tread carefully., zh: 每一行都一样长。小心脚下。}
  examples:
    - [[[false, true, false, false]]]
