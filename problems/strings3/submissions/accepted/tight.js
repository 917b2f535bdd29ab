function Puzzle(s, t) {
  return [...s].map(c => t.includes(c) ? c : "-").join("");
}
