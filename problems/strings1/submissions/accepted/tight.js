function Puzzle(s) {
  const half = s.length >> 1;
  return s.slice(half) + s.slice(0, half);
}
