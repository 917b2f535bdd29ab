function Puzzle(a) {
  for (let i = 1; i + 1 < a.length; i++) {
    a[i] = Math.floor((a[i - 1] + a[i] + a[i + 1]) / 3);
  }
  return a;
}
