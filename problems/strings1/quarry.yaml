weight: 3
difficulty: 2
puzzle:
  params:
    - {name: s, type: string, length: [0, 40], alphabet: abcdefghijklmnopqrstuvwxyz}
  returns: string
  probes: true
  clue:
    en: Before the cards are dealt.
    zh: 发牌之前。
  examples:
    - ["ab"]
    - ["abcd"]
    - ["abcdef"]
    - ["abcde"]
    - ["overturn"]
    - ["x"]
  hints:
    - en: No letter is lost, and most keep their neighbours.
      zh: 字母一个没少，而且大多还挨着原来的邻居。
    - en: The string is cut in two like a pack of cards. Where, if its length is odd?
      zh: 字符串像切牌一样被分成两叠。长度是奇数时，从哪里切？
    - en: Cut at half the length, rounded down, and put the second part first.
      zh: 在长度的一半（向下取整）处切开，把后一段放到前面。
