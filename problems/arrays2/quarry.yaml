weight: 4
difficulty: 3
puzzle:
  params:
    - {name: a, type: "int[]", length: [1, 30], range: [1, 1000]}
  returns: int
  probes: true
  clue:
    en: If only you had known at the time.
    zh: 早知道就好了。
  examples:
    - [[3, 10]]
    - [[10, 3]]
    - [[1, 4, 9]]
    - [[5, 20, 1, 8]]
    - [[9, 2, 6, 4, 7]]
    - [[30, 20, 10]]
    - [[50, 10, 40, 5]]
  hints:
    - en: The result is 0 or a difference between two of the numbers, and their order matters.
      zh: 结果是 0 或其中两个数的差，而且先后顺序很重要。
    - en: These are prices, day by day. You may buy once, and sell once later, or stay at home.
      zh: 这是每天的价格。你可以买入一次、之后卖出一次，也可以什么都不做。
    - en: Go through the list with the lowest price so far, and keep the greatest gain over it.
      zh: 从左到右记住目前的最低价，再记下高出它最多的一次。
