function Puzzle(n) {
  let all = new Set([""]);
  for (let pairs = 0; pairs < n; pairs++) {
    const longer = new Set();
    for (const s of all) {
      for (let i = 0; i <= s.length; i++) longer.add(s.slice(0, i) + "()" + s.slice(i));
    }
    all = longer;
  }
  return [...all].sort();
}
