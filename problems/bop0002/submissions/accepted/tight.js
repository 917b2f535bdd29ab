function Puzzle(a) {
  let s = 0;
  for (const x of a) s += Math.log(x);
  return Math.floor(Math.exp(s / a.length) + 1e-12);
}
