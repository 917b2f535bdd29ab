weight: 7
puzzle:
  params:
    - {name: r1, type: int, range: [0, 11]}
    - {name: c1, type: int, range: [0, 11]}
    - {name: r2, type: int, range: [0, 11]}
    - {name: c2, type: int, range: [0, 11]}
    - {name: strs, type: "string[]", length: [1, 12], inner_length: [1, 12], alphabet: ".#"}
  returns: string
  examples:
    - [0, 0, 2, 6, [".#.....", ".#.#.#.", "...#.#."]]
    - [0, 0, 0, 2, [".#.", ".#.", "..."]]
