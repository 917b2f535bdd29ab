weight: 4
difficulty: 3
puzzle:
  params:
    - {name: s, type: string, length: [0, 40], alphabet: "abcdefghijklmnopqrstuvwxyz<"}
  returns: string
  probes: true
  clue:
    en: Every key that was pressed.
    zh: 按下的每一个键都记下来了。
  examples:
    - ["cat"]
    - ["cat<"]
    - ["cat<r"]
    - ["stone<<<ar"]
    - ["a<b<c"]
    - ["<<go"]
    - ["ab<<<c"]
  hints:
    - en: One character never reaches the result, and it does not go alone.
      zh: 有一个字符从不出现在结果里，而且它不是独自消失的。
    - en: Read < as the Backspace key. What is on the screen at the end?
      zh: 把 < 看成退格键。最后屏幕上剩下什么？
    - en: Build the result from left to right. At each <, drop its last letter, if it has one.
      zh: 从左到右拼出结果。遇到 < 就删掉结果的最后一个字母；结果为空则什么也不做。
