weight: 4
difficulty: 3
puzzle:
  params:
    - {name: s, type: string, length: [0, 40], alphabet: "()"}
  returns: bool
  probes: true
  clue:
    en: This inspector is too easily satisfied.
    zh: 这位检查员太好说话了。
  examples:
    - ["()"]
    - ["(()"]
    - ["(())()"]
    - ["())"]
    - [")("]
    - ["())(()"]
  hints:
    - en: The program only ever errs by saying true. Follow depth through a failing row, one character at a time.
      zh: 程序只会把 false 错判成 true。挑一行出错的，逐个字符跟踪 depth。
    - en: Ending at 0 is not enough. Can a bracket be closed before it has been opened?
      zh: 最后回到 0 还不够。括号还没打开，能先关上吗？
    - en: Return false as soon as depth falls below 0.
      zh: depth 一旦小于 0，就立刻返回 false。
  starters:
    go: starters/broken.go
    cpp: starters/broken.cpp
    java: starters/broken.java
    csharp: starters/broken.cs
    python: starters/broken.py
    javascript: starters/broken.js
