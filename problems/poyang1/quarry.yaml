weight: 4
difficulty: 3
puzzle:
  params:
    - {name: s, type: string, length: [0, 40], alphabet: "abcdefghijklmnopqrstuvwxyz "}
    - {name: c, type: char, alphabet: abcdefghijklmnopqrstuvwxyz}
  returns: string
  probes: true
  clue:
    en: For your eyes only.
    zh: 天机不可泄露。
  examples:
    - [lake, b]
    - [poyang lake, a]
  hints:
    - en: With c = a nothing changes. What happens to each letter with c = b?
      zh: c 是 a 时什么都不变。c 是 b 时，每个字母怎么变？
    - en: Each letter moves along the alphabet as far as c is from a. After z comes a, and spaces stay.
      zh: 每个字母沿字母表后移，移动的距离就是 c 到 a 的距离。z 之后回到 a，空格不变。
