weight: 8
puzzle:
  params:
    - {name: n, type: long, range: [0, 999999999999999999]}
    - {name: k, type: int, range: [0, 6]}
  returns: long
  probes: true
  clue: {en: Lose as little as you can., zh: 尽量少吃亏。}
  examples:
    - [1924, 1]
    - [1924, 2]
