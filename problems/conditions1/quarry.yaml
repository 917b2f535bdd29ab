weight: 2
difficulty: 1
puzzle:
  params:
    - {name: a, type: int, range: [-1000, 1000]}
    - {name: b, type: int, range: [-1000, 1000]}
  returns: string
  probes: true
  clue:
    en: Yesterday's weather, and today's.
    zh: 昨天的天气，和今天的天气。
  examples:
    - [10, 20]
    - [20, 10]
    - [15, 15]
    - [15, 16]
    - [15, 13]
    - [0, 4]
    - [-3, -9]
  hints:
    - en: Only the difference between the two numbers matters.
      zh: 结果只和两数之差有关。
    - en: A small change does not count. Keep a at 0, and try values of b on both sides of it.
      zh: 变化太小就不算数。把 a 固定为 0，在它两侧多试几个 b。
    - en: It takes a change of 3 or more to be up or down.
      zh: 至少相差 3，才算 up 或 down。
