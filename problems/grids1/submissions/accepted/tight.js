function Puzzle(g) {
  return g[0].map((_, c) => Math.max(...g.map(row => row[c])));
}
