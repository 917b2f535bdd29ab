weight: 5
difficulty: 4
puzzle:
  params:
    - {name: s, type: string, length: [0, 7], alphabet: abcdefghijklmnopqrstuvwxyz}
  returns: string
  probes: true
  clue:
    en: Like the marks on a ruler.
    zh: 就像尺子上的刻度。
  examples:
    - [""]
    - ["a"]
    - ["ab"]
    - ["abc"]
    - ["abcd"]
    - ["no"]
    - ["sun"]
  hints:
    - en: Look for the result for ab inside the result for abc.
      zh: 在 abc 的结果里找一找 ab 的结果。
    - en: Where the letters all differ, the last appears only once, in the very middle. What is on each side of it?
      zh: 字母各不相同时，最后一个字母只出现一次，就在正中间。它的两边是什么？
    - en: Find the result for s without its last letter. Write that, then the last letter, then that again.
      zh: 先求出去掉最后一个字母后的结果。写一遍它，写上最后一个字母，再写一遍它。
