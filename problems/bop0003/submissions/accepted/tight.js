function Puzzle(r1, c1, r2, c2, g) {
  const seen = {};
  const q = [[r1, c1, 0]];
  for (let [r, c, d] of q) {
    if (r == r2 && c == c2) return "" + d;
    if (r >= 0 && r < g.length && g[r][c] == "." && !seen[[r, c]]) {
      seen[[r, c]] = true;
      d++;
      q.push([r + 1, c, d], [r - 1, c, d], [r, c + 1, d], [r, c - 1, d]);
    }
  }
  return "No path found!";
}
