weight: 2
difficulty: 1
puzzle:
  params:
    - {name: a, type: int, range: [1, 10000]}
    - {name: b, type: int, range: [1, 10000]}
  returns: int
  probes: true
  clue:
    en: Work in the garden. Change one number at a time, and watch what the result does.
    zh: 花园里的活儿。每次只改一个数，看看结果怎么变。
  examples:
    - [1, 1]
    - [2, 1]
    - [3, 1]
    - [1, 2]
    - [3, 3]
    - [10, 20]
  hints:
    - en: What does the result gain when a grows by 1? And when b does?
      zh: a 增加 1，结果增加多少？b 增加 1 呢？
    - en: A pond is a tiles wide and b tiles long. Lay a path, one tile wide, all around it.
      zh: 池塘宽 a 块砖、长 b 块砖。沿着它铺一圈小路，路宽一块砖。
    - en: Count the tiles along the four sides, and then those in the corners.
      zh: 先数四条边上的砖，再加上四个角上的。
