weight: 3
difficulty: 2
puzzle:
  params:
    - {name: n, type: int, range: [0, 999999999]}
  returns: int
  probes: true
  clue:
    en: A slip of the pen.
    zh: 一个小小的笔误。
  examples:
    - [12]
    - [47]
    - [123]
    - [2025]
    - [98765]
    - [500]
    - [30]
    - [7]
  hints:
    - en: Look at how the numbers are written, not at how large they are.
      zh: 别管数有多大，看看它是怎么写的。
    - en: Only the last two digits move. Think of 7 as 07.
      zh: 只有最后两位动了。把 7 看成 07。
    - en: The last digit is n % 10, and the one before it is the last digit of n divided by 10. Put each in the other's place.
      zh: 个位是 n % 10，十位是 n 整除 10 之后的个位。把两者对调。
