function Puzzle(s) {
  return [...s].filter((c, i) => c != s[i - 1]).join("");
}
