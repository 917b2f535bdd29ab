function Puzzle(a) {
  let best = 0, run = 0;
  for (const x of a) {
    run = Math.max(run + x, 0);
    best = Math.max(best, run);
  }
  return best;
}
