difficulty: 1
puzzle:
  params:
    - {name: a, type: "int[]", length: [0, 20], range: [-100, 100]}
  returns: int
  probes: true
  clue:
    en: Your first guess may fit every row here and still be wrong. Submit it, and see which input proves that. Once it is right, make it shorter for three stars; names, comments and layout are free.
    zh: 你的第一个猜想可能符合这里的每一行，却仍然是错的。提交它，看看哪个输入能推翻它。答对之后，把它写得更短就能得到三颗星；命名、注释和排版都不计入。
  examples: [[[1, 2, 3]], [[10, 20]], [[7]], [[]]]
  hints:
    - en: Submit the sum of the list, and read the rows on which it is wrong.
      zh: 先提交列表的总和，再看看它错在哪几行。
    - en: A negative number adds as much as its positive twin.
      zh: 负数和它的相反数，对结果的贡献一样大。
