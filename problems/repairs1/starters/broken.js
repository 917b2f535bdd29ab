function Puzzle(a) {
  let best = 0;
  for (let i = 1; i < a.length; i++) {
    best = Math.max(best, a[i - 1] + a[i]);
  }
  return best;
}
