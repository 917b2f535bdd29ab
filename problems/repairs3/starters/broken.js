function Puzzle(s) {
  let depth = 0;
  for (const c of s) {
    if (c == "(") {
      depth++;
    } else {
      depth--;
    }
  }
  return depth == 0;
}
