weight: 7
puzzle:
  params:
    - {name: a, type: "double[]", length: [0, 50], range: [-1000, 1000]}
  returns: int[]
  examples:
    - [[2.5, 1, 2.5, 9]]
