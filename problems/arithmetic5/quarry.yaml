weight: 4
difficulty: 3
puzzle:
  params:
    - {name: a, type: int, range: [0, 2359]}
    - {name: b, type: int, range: [0, 2359]}
  returns: int
  probes: true
  clue:
    en: Seen at a railway station. The last two digits of a number never make 60 or more.
    zh: 在火车站看到的数字。每个数的最后两位都小于 60。
  examples:
    - [910, 945]
    - [900, 1000]
    - [945, 1015]
    - [1200, 1430]
    - [830, 830]
    - [2350, 10]
    - [100, 0]
  hints:
    - en: From 900 to 1000 is only 60. Where does a hundred count as sixty?
      zh: 从 900 到 1000 只有 60。什么时候一百只算六十？
    - en: Read 945 as 9:45. A train leaves at a and arrives at b, perhaps after midnight.
      zh: 把 945 读作 9:45。火车在 a 时刻出发、b 时刻到达，途中可能跨过午夜。
    - en: Turn both into minutes since midnight and subtract. Add a day, 1440 minutes, before you take the remainder by 1440.
      zh: 把两个时刻都换算成从零点起的分钟数再相减。先加上一天的 1440 分钟，再对 1440 取余。
