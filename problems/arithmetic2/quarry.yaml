weight: 2
difficulty: 1
puzzle:
  params:
    - {name: a, type: int, range: [0, 1000000]}
    - {name: b, type: int, range: [1, 1000]}
  returns: int
  probes: true
  clue:
    en: A school outing. Nobody is left behind.
    zh: 学校组织郊游，一个也不能落下。
  examples:
    - [12, 4]
    - [13, 4]
    - [16, 4]
    - [17, 4]
    - [1, 10]
    - [0, 3]
    - [95, 10]
  hints:
    - en: Compare the result with a divided by b.
      zh: 把结果和 a 除以 b 比一比。
    - en: There are a pupils, and a boat has b seats. How many boats are needed?
      zh: 有 a 名学生，每条船能坐 b 人。需要几条船？
    - en: Integer division rounds down. Add b - 1 first, and it rounds up.
      zh: 整数除法向下取整。先加上 b - 1，就成了向上取整。
