weight: 5
difficulty: 4
puzzle:
  params:
    - {name: a, type: int, range: [0, 999999999]}
    - {name: b, type: int, range: [0, 999999999]}
  returns: int
  probes: true
  clue:
    en: Homework, done with pencil and paper.
    zh: 用纸和笔做的算术作业。
  examples:
    - [3, 4]
    - [5, 5]
    - [8, 7]
    - [12, 34]
    - [18, 14]
    - [70, 50]
    - [58, 67]
    - [99, 1]
    - [999, 1]
    - [505, 505]
  hints:
    - en: Try pairs of single digits. When does the result go from 0 to 1?
      zh: 先试一位数。结果什么时候从 0 变成 1？
    - en: Write one number under the other and add them, as at school. Where do you write a little 1?
      zh: 像小学时那样列竖式做加法。哪些地方要记一个小小的 1？
    - en: Count the carries. A carry goes into the next column, where it can cause another.
      zh: 数一数进位的次数。进位会加到下一位上，可能引起新的进位。
