weight: 5
puzzle:
  params:
    - {name: a, type: "int[]", length: [0, 30], range: [1, 1000]}
    - {name: flag, type: bool}
  returns: bool[]
  probes: true
  clue: {en: A skyline., zh: 天际线。}
  examples:
    - [[2, 5, 3, 7, 4], false]
    - [[2, 5, 3, 7, 4], true]
