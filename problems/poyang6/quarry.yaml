weight: 8
difficulty: 6
puzzle:
  params:
    - {name: n, type: long, range: [0, 999999999999999999]}
    - {name: k, type: int, range: [0, 6]}
  returns: long
  probes: true
  clue: {en: Lose as little as you can., zh: 尽量少吃亏。}
  examples:
    - [1924, 1]
    - [1924, 2]
  hints:
    - en: Compare the digits of the result with those of n. How many are gone?
      zh: 比较结果和 n 的各位数字。少了几位？
    - en: k digits are struck out, and the rest keep their order. Which choice leaves the most?
      zh: 划掉 k 位数字，其余的顺序不变。怎样划，剩下的数最大？
    - en: "Do this k times: try striking out each digit, and keep the greatest number. With no digit left it is 0."
      zh: 重复 k 次：试着划掉每一位，保留最大的结果。一位都不剩时为 0。
