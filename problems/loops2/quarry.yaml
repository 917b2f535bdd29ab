weight: 3
difficulty: 2
puzzle:
  params:
    - {name: n, type: int, range: [1, 1000000000]}
    - {name: k, type: int, range: [2, 100]}
  returns: int
  probes: true
  clue:
    en: Like peeling an onion.
    zh: 就像剥洋葱。
  examples:
    - [7, 2]
    - [14, 2]
    - [28, 2]
    - [40, 2]
    - [40, 10]
    - [7000, 10]
    - [45, 3]
    - [81, 3]
    - [50, 3]
  hints:
    - en: The result always divides n. What is n divided by the result?
      zh: 结果总能整除 n。n 除以结果是多少？
    - en: With k = 10, the zeros at the end are lost. What is the same thing for another k?
      zh: k = 10 时，末尾的 0 都不见了。换成别的 k，相当于做了什么？
    - en: Divide n by k for as long as that leaves no remainder.
      zh: 只要 n 还能被 k 整除，就一直除下去。
