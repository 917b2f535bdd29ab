function Puzzle(g) {
  return [...g[0]].map((_, c) => g.map(row => row[c]).reverse().join(""));
}
