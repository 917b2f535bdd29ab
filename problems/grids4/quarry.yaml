weight: 6
difficulty: 5
puzzle:
  params:
    - {name: g, type: "string[]", length: [1, 8], inner_length: [1, 8], alphabet: ".o#"}
  returns: string[]
  probes: true
  clue:
    en: A moment later. The rows are equally long.
    zh: 片刻之后。每一行都一样长。
  examples:
    - [["o", "."]]
    - [["o.."]]
    - [["o.", ".o", ".."]]
    - [["o", "o", ".", "."]]
    - [["#", "."]]
    - [["o", ".", "#", "."]]
    - [["ooo", ".#.", "..o"]]
  hints:
    - en: Write the strings one under another. Which characters move, and which way?
      zh: 把字符串上下对齐写出来。哪些字符动了？往哪边动？
    - en: "Each o is a stone, each # a fixed ledge, and each dot is air."
      zh: o 是石子，# 是固定的挡板，点是空气。
    - en: Wherever an o has a dot right below it, swap the two. Repeat until nothing moves.
      zh: 只要某个 o 的正下方是点，就交换它们。重复到再也动不了为止。
