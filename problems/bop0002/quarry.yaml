weight: 7
puzzle:
  params:
    - {name: a, type: "int[]", length: [1, 8], range: [1, 100]}
  returns: int
  examples:
    - [[4, 4, 4]]
    - [[10, 5]]
