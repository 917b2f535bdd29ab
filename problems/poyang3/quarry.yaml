weight: 5
difficulty: 4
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
    - [[3, 3, 6, 6, 8], false]
  hints:
    - en: The numbers are the heights of buildings in a row. Which are marked true?
      zh: 这些数是一排楼房的高度。哪些被标成了 true？
    - en: Stand at one end of the row. A building is hidden by any nearer one that is at least as tall.
      zh: 站在这排楼的一端。只要前面有一栋不比它矮，这栋楼就被挡住了。
    - en: Keep the greatest height so far, and mark those above it. With flag, go from the right.
      zh: 记住目前的最大高度，比它高的标为 true。flag 为真时从右往左看。
