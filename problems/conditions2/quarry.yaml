weight: 3
difficulty: 2
puzzle:
  params:
    - {name: x, type: int, range: [1, 1000000]}
  returns: int
  probes: true
  clue:
    en: A ride across town.
    zh: 坐车穿过城市。
  examples:
    - [1]
    - [3]
    - [4]
    - [5]
    - [9]
    - [10]
    - [11]
    - [12]
    - [20]
  hints:
    - en: See how much each step of x adds. It is not always the same.
      zh: 看看 x 每加 1，结果增加多少。增量并不总是一样。
    - en: "It is a taxi fare: a flat price at first, then one rate, and a higher one for a long way."
      zh: 这是出租车计价：先是起步价，然后按里程加价，路远了单价更高。
    - en: The price is 8 up to 3 km. Each kilometre after that adds 2, and each after the tenth adds 5 instead.
      zh: 3 公里以内 8 元；之后每公里 2 元；超过 10 公里的部分每公里 5 元。
