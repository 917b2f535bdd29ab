function Puzzle(a) {
  const product = a.reduce((p, x) => p * BigInt(x), 1n);
  const root = Math.round(Number(product) ** (1 / a.length));
  return BigInt(root) ** BigInt(a.length) > product ? root - 1 : root;
}
