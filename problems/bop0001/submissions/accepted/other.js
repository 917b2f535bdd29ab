function Puzzle(a) {
  const sorted = Float64Array.from(a).sort();
  return a.map(x => sorted.indexOf(x, 0));
}
