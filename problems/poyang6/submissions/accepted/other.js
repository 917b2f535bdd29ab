function Puzzle(n, k) {
  const kept = [];
  for (const digit of String(n)) {
    for (; k > 0 && kept.at(-1) < digit; k--) kept.pop();
    kept.push(digit);
  }
  return BigInt(kept.slice(0, Math.max(0, kept.length - k)).join(""));
}
