function Puzzle(a, b) {
  const t = Array.from(Array(99), () => new Int8Array(99));
  for (let i = 0; a[i]; i++)
    for (let j = 0; b[j]; j++)
      t[i + 1][j + 1] = a[i] == b[j] ? t[i][j] + 1 : Math.max(t[i][j + 1], t[i + 1][j]);
  return t[a.length][b.length];
}
