weight: 3
difficulty: 2
puzzle:
  params:
    - {name: s, type: string, length: [0, 40], alphabet: abcdefghijklmnopqrstuvwxyz}
  returns: string
  probes: true
  clue:
    en: Typed on an old keyboard.
    zh: 用一个旧键盘打出来的。
  examples:
    - ["hello"]
    - ["coffee"]
    - ["stone"]
    - ["banana"]
    - ["bookkeeper"]
    - ["zzzz"]
  hints:
    - en: Which letters go missing? Why does banana lose none?
      zh: 哪些字母不见了？为什么 banana 一个也没少？
    - en: The keys stick, so one press can print a letter several times. Undo that.
      zh: 按键会卡住，按一次可能连着打出好几个相同的字母。把它还原。
    - en: Keep a letter only if it is the first, or differs from the one before it.
      zh: 只保留第一个字母，以及和前一个不同的字母。
