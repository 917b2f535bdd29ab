weight: 4
difficulty: 3
puzzle:
  params:
    - {name: g, type: "string[]", length: [1, 8], inner_length: [1, 8], alphabet: "abcdefghijklmnopqrstuvwxyz"}
  returns: string[]
  probes: true
  clue:
    en: A picture, hung by someone careless. The rows are equally long.
    zh: 一幅画，挂它的人有点粗心。每一行都一样长。
  examples:
    - [["abc"]]
    - [["a", "b", "c"]]
    - [["ab", "cd"]]
    - [["abc", "def"]]
    - [["abc", "def", "ghi"]]
  hints:
    - en: Write the strings one under another, both for the input and for the result. Follow the corners.
      zh: 把输入和结果的字符串都上下对齐写出来，盯住四个角。
    - en: The picture has been given a quarter turn.
      zh: 整幅画转了四分之一圈。
    - en: Row i of the result is column i of the input, read from the bottom up.
      zh: 结果的第 i 行，就是输入的第 i 列从下往上读。
