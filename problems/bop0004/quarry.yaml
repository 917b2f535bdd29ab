weight: 7
puzzle:
  params:
    - {name: n, type: int, range: [0, 8]}
  returns: string[]
  examples:
    - [0]
    - [2]
