function Puzzle(a) {
  a.sort((x, y) => x - y);
  return (a[a.length >> 1] + a[a.length - 1 >> 1]) / 2;
}
