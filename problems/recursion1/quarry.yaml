weight: 4
difficulty: 3
puzzle:
  params:
    - {name: a, type: int, range: [-1000, 1000]}
    - {name: b, type: int, range: [-1000, 1000]}
    - {name: n, type: int, range: [0, 15]}
  returns: int
  probes: true
  clue:
    en: It runs in the family.
    zh: 一代传一代。
  examples:
    - [3, 10, 0]
    - [3, 10, 1]
    - [3, 10, 2]
    - [3, 10, 3]
    - [3, 10, 4]
    - [3, 10, 5]
    - [100, 1, 4]
    - [1, 1, 6]
  hints:
    - en: Keep a and b fixed, and list the results for n = 0, 1, 2 and so on.
      zh: 固定 a 和 b，依次列出 n = 0、1、2…… 的结果。
    - en: The list begins with a and b. Each later number is made from the two before it.
      zh: 这个数列以 a、b 开头，之后的每一项都由前两项得到。
    - en: For n = 0 the result is a. Otherwise it is that for b, a + b and n - 1.
      zh: n = 0 时结果是 a；否则等于参数为 b、a + b、n - 1 时的结果。
