weight: 3
difficulty: 2
puzzle:
  params:
    - {name: a, type: int, range: [1, 12]}
    - {name: b, type: int, range: [0, 1000000]}
  returns: int
  probes: true
  clue:
    en: What goes around comes around.
    zh: 兜兜转转，周而复始。
  examples:
    - [3, 4]
    - [5, 0]
    - [9, 5]
    - [8, 4]
    - [12, 1]
    - [11, 3]
    - [2, 24]
    - [6, 100]
  hints:
    - en: Some rows are plain sums. By how much do the others fall short?
      zh: 有几行就是两数之和。其余几行比和少了多少？
    - en: It is a o'clock. What will the clock on the wall show in b hours?
      zh: 现在是 a 点。再过 b 小时，墙上的钟指向几点？
    - en: A remainder by 12 runs from 0 to 11, but a dial runs from 1 to 12. Subtract 1 before you take the remainder, and add 1 afterwards.
      zh: 除以 12 的余数是 0 到 11，钟面却是 1 到 12。取余之前减 1，之后再加回来。
