weight: 3
difficulty: 2
puzzle:
  params:
    - {name: a, type: int, range: [0, 10000]}
    - {name: b, type: int, range: [0, 10000]}
    - {name: c, type: int, range: [0, 10000]}
    - {name: d, type: int, range: [0, 10000]}
  returns: int
  probes: true
  clue:
    en: Two friends drop in at the same café. Always, a ≤ b and c ≤ d.
    zh: 两位朋友各自来到同一家咖啡馆。总有 a ≤ b，c ≤ d。
  examples:
    - [1, 5, 3, 9]
    - [3, 9, 1, 5]
    - [0, 10, 4, 7]
    - [4, 7, 0, 10]
    - [1, 3, 6, 8]
    - [10, 50, 20, 90]
    - [2, 4, 4, 6]
  hints:
    - en: Draw a to b, and c to d, on one number line.
      zh: 在同一条数轴上画出 a 到 b 和 c 到 d 两段。
    - en: One stays from a until b, and the other from c until d. How long can they talk?
      zh: 一位从 a 待到 b，另一位从 c 待到 d。他们能聊多久？
    - en: Subtract the later arrival from the earlier departure, and never go below 0.
      zh: 用较早的离开时间减去较晚的到达时间，最少为 0。
