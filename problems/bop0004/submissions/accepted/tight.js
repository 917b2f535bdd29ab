function Puzzle(n) {
  const out = [];
  function walk(s, open, shut) {
    if (!shut) out.push(s);
    if (open) walk(s + "(", open - 1, shut);
    if (shut > open) walk(s + ")", open, shut - 1);
  }
  walk("", n, n);
  return out;
}
