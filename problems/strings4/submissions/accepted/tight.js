function Puzzle(s) {
  let out = "";
  for (const c of s) out = c == "<" ? out.slice(0, -1) : out + c;
  return out;
}
