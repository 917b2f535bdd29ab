weight: 5
difficulty: 4
puzzle:
  params:
    - {name: g, type: "string[]", length: [1, 8], inner_length: [1, 8], alphabet: ".#"}
  returns: int
  probes: true
  clue:
    en: A farmer's map. The rows are equally long.
    zh: 农场主的地图。每一行都一样长。
  examples:
    - [["."]]
    - [["#"]]
    - [["##"]]
    - [["#.#"]]
    - [["###"]]
    - [["##", "##"]]
    - [["#.", ".#"]]
    - [["##", "#."]]
    - [["###", "#.#", "###"]]
  hints:
    - en: "One # alone is worth 4. Why are two worth less when they touch?"
      zh: "单独一个 # 是 4。为什么两个挨在一起反而不到 8？"
    - en: "Each # is a square field. How much fence does the farmer need, holes included?"
      zh: "每个 # 是一块正方形的田。把田围起来需要多长的篱笆？中间的空地也要隔开。"
    - en: "Count 4 for each #, and take off 2 for each pair that touch side by side or one above the other."
      zh: "每个 # 算 4；每有一对左右或上下相邻的 #，就减去 2。"
