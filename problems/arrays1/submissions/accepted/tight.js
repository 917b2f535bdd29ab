function Puzzle(a) {
  return a.slice(1).map((x, i) => x - a[i]);
}
