weight: 4
puzzle:
  params:
    - {name: a, type: "double[]", length: [1, 30], range: [-1000, 1000]}
  returns: double
  probes: true
  examples:
    - [[3, 100, 1]]
    - [[8, 5]]
