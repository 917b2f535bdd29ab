weight: 6
difficulty: 5
puzzle:
  params:
    - {name: a, type: "int[]", length: [0, 8], range: [1, 20]}
    - {name: t, type: int, range: [0, 60]}
  returns: int
  probes: true
  clue:
    en: At the till, with a pocketful of change.
    zh: 收银台前，口袋里装满了零钱。
  examples:
    - [[5], 5]
    - [[5], 4]
    - [[5], 10]
    - [[2, 3], 5]
    - [[2, 3, 5], 5]
    - [[1, 2, 3, 4], 5]
    - [[1, 1, 1], 2]
    - [[1, 1, 1, 1], 2]
    - [[4, 7], 0]
  hints:
    - en: The result counts something. The order of the list does not matter.
      zh: 结果是在数某样东西。列表的顺序无关紧要。
    - en: Each number is a coin. In how many ways can you pay exactly t? Two coins of one value are still different coins.
      zh: 每个数是一枚硬币。恰好付出 t 有几种方法？面值相同的两枚硬币也算不同的硬币。
    - en: Either you spend the first coin or you keep it, so add the ways for both. With no coins there is one way to pay 0, and none to pay anything else.
      zh: 第一枚硬币要么用、要么不用，把两种情况的方法数相加。没有硬币时，付 0 有一种方法，其他金额都付不了。
