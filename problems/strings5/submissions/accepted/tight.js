function Puzzle(s, t) {
  let i = 0;
  while (!t.startsWith(s.slice(i))) i++;
  return s.slice(0, i) + t;
}
