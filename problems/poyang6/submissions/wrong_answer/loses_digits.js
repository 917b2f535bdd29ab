function Puzzle(n, k) {
  for (n = Number(n); k > 0; k--) {
    const s = String(n);
    n = Math.max(...[...s].map((_, i) => Number(s.slice(0, i) + s.slice(i + 1))));
  }
  return BigInt(n);
}
