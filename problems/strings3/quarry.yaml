weight: 4
difficulty: 3
puzzle:
  params:
    - {name: s, type: string, length: [0, 30], alphabet: abcdefghijklmnopqrstuvwxyz}
    - {name: t, type: string, length: [0, 12], alphabet: abcdefghijklmnopqrstuvwxyz}
  returns: string
  probes: true
  clue:
    en: A game for two, on a blackboard.
    zh: 两个人在黑板上玩的游戏。
  examples:
    - ["banana", "a"]
    - ["banana", "nb"]
    - ["quarry", "rest"]
    - ["stone", ""]
    - ["level", "xyle"]
    - ["cat", "tack"]
  hints:
    - en: The result is as long as s. Which of its letters can still be seen?
      zh: 结果和 s 一样长。哪些字母还看得见？
    - en: s is a hidden word, and t holds the letters guessed so far, in any order.
      zh: s 是要猜的单词，t 是已经猜过的字母，顺序无所谓。
    - en: Keep each letter of s that occurs anywhere in t, and write a dash for each of the others.
      zh: s 中的字母只要在 t 里出现过就保留，否则换成短横线。
