function Puzzle(a) {
  let p = 1n, root = 100;
  for (const x of a) p *= BigInt(x);
  while (BigInt(root) ** BigInt(a.length) > p) root--;
  return root;
}
