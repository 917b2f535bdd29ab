function Puzzle(a) {
  return a.map(x => a.filter(y => y < x).length);
}
