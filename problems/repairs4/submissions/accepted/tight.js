function Puzzle(a) {
  const b = a.slice();
  for (let i = 1; i + 1 < a.length; i++) {
    a[i] = Math.floor((b[i - 1] + b[i] + b[i + 1]) / 3);
  }
  return a;
}
