weight: 4
puzzle:
  params:
    - {name: s, type: string, length: [0, 40], alphabet: "abcdefghijklmnopqrstuvwxyz "}
    - {name: c, type: char, alphabet: abcdefghijklmnopqrstuvwxyz}
  returns: string
  probes: true
  examples:
    - [lake, b]
    - [poyang lake, a]
