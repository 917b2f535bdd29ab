weight: 3
difficulty: 2
puzzle:
  params:
    - {name: n, type: int, range: [1, 999999999]}
  returns: int
  probes: true
  clue:
    en: Take it apart, and put it together another way.
    zh: 拆开来，再换个方式合起来。
  examples:
    - [7]
    - [23]
    - [32]
    - [45]
    - [99]
    - [111]
    - [234]
    - [50]
    - [2007]
  hints:
    - en: 23 and 32 give the same result. What have they in common?
      zh: 23 和 32 的结果相同。它们有什么共同点？
    - en: The digits are multiplied, but for one that would spoil everything, which is left out.
      zh: 各位数字被乘在一起，不过有一个数字会让一切归零，所以要跳过它。
    - en: Take digits off with n % 10 and a division by 10, and multiply those that are not 0.
      zh: 用 n % 10 和整除 10 逐位取出数字，把不是 0 的乘起来。
