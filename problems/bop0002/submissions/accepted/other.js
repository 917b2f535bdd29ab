function Puzzle(a) {
  const product = a.reduce((p, x) => p * BigInt(x), 1n);
  let root = Math.max(...a);
  while (BigInt(root) ** BigInt(a.length) > product) root--;
  return root;
}
