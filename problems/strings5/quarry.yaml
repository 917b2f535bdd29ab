weight: 5
difficulty: 4
puzzle:
  params:
    - {name: s, type: string, length: [0, 20], alphabet: abcdefghijklmnopqrstuvwxyz}
    - {name: t, type: string, length: [0, 20], alphabet: abcdefghijklmnopqrstuvwxyz}
  returns: string
  probes: true
  clue:
    en: Two strips of paper, and some glue.
    zh: 两张纸条，一点胶水。
  examples:
    - ["sun", "day"]
    - ["star", "ring"]
    - ["sunset", "settle"]
    - ["settle", "sunset"]
    - ["stone", "one"]
    - ["banana", "ananas"]
    - ["echo", "echo"]
  hints:
    - en: The result starts with s and ends with t, yet it can be shorter than the two together.
      zh: 结果以 s 开头、以 t 结尾，却可能比两者加起来短。
    - en: Lay t over the end of s, so that as many letters as possible match.
      zh: 把 t 叠到 s 的末尾上，在字母对得上的前提下叠得越多越好。
    - en: Find the longest ending of s with which t begins, and write it only once.
      zh: 找出既是 s 的结尾、又是 t 的开头的最长一段，这一段只写一次。
