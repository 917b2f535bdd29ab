weight: 7
difficulty: 6
puzzle:
  params:
    - {name: n, type: int, range: [0, 8]}
  returns: string[]
  clue:
    en: Leave nothing out, and nothing open.
    zh: 一个不漏，有始有终。
  examples:
    - [0]
    - [2]
  hints:
    - en: Each string has n brackets of each kind. Which such strings are missing?
      zh: 每个字符串里两种括号各有 n 个。哪些这样的字符串没有出现？
    - en: These are all the balanced strings, in dictionary order, with ( first.
      zh: 这是全部合法的括号序列，按字典序排列，( 在前。
    - en: Build a string by recursion. First try ( if any are left, and then ) if one is open.
      zh: 递归地构造字符串：还有 ( 可用就先试 (，有未闭合的括号再试 )。
