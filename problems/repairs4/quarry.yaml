weight: 5
difficulty: 4
puzzle:
  params:
    - {name: a, type: "int[]", length: [0, 20], range: [0, 1000]}
  returns: int[]
  probes: true
  clue:
    en: The formula is right, and the program is wrong.
    zh: 公式没有错，程序却错了。
  examples:
    - [[0, 9, 0]]
    - [[3, 6, 9, 12]]
    - [[0, 9, 0, 0]]
    - [[0, 0, 90, 0, 0]]
    - [[30, 0, 0, 0, 30]]
  hints:
    - en: The first number that it changes is always right. Work out the next one on paper.
      zh: 它改动的第一个数总是对的。在纸上算一算下一个。
    - en: By the time the loop reads a[i - 1], what has happened to it?
      zh: 循环读到 a[i - 1] 的时候，这个数已经经历了什么？
    - en: Every average must be of the original numbers. Read from a copy of the list.
      zh: 每个平均数都应该用原来的数来算。先复制一份列表，从副本里读。
  starters:
    go: starters/broken.go
    cpp: starters/broken.cpp
    java: starters/broken.java
    csharp: starters/broken.cs
    python: starters/broken.py
    javascript: starters/broken.js
