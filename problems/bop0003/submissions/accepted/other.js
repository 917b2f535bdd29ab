function Puzzle(r1, c1, r2, c2, strs) {
  const cells = strs.map(row => [...row]);
  let front = [[r2, c2]];
  cells[r2][c2] = "#";
  for (let steps = 0; front.length > 0; steps++) {
    if (cells[r1][c1] === "#") return String(steps);
    front = front
      .flatMap(([r, c]) => [[r + 1, c], [r - 1, c], [r, c + 1], [r, c - 1]])
      .filter(([r, c]) => cells[r]?.[c] === "." && (cells[r][c] = "#"));
  }
  return "No path found!";
}
