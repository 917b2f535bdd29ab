weight: 3
difficulty: 2
puzzle:
  params:
    - {name: a, type: "int[]", length: [2, 20], range: [-100, 100]}
  returns: int
  probes: true
  clue:
    en: This program passed every test that its author thought of. The author was an optimist.
    zh: 作者想到的测试，这个程序全都通过了。可惜作者是个乐天派。
  examples:
    - [[1, 2, 3]]
    - [[9, 1, 5, 6]]
    - [[4, -1, 2]]
    - [[-3, -4, -1]]
  hints:
    - en: Submit it as it is. What have the failing rows in common?
      zh: 先原样提交一次。出错的几行有什么共同点？
    - en: The program can never return less than the value that best starts with.
      zh: 程序的返回值永远不会小于 best 的初始值。
    - en: Start best at the sum of the first two numbers.
      zh: 把 best 的初始值改成前两个数之和。
  starters:
    go: starters/broken.go
    cpp: starters/broken.cpp
    java: starters/broken.java
    csharp: starters/broken.cs
    python: starters/broken.py
    javascript: starters/broken.js
