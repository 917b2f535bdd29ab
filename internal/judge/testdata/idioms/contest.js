"use strict";
const assert = require("node:assert");
let text = "";
process.stdin.setEncoding("utf8").on("data", (chunk) => (text += chunk)).on("end", () => {
  const [numbers, line] = text.split("\n");
  assert(line.length === 5 && (1234.5).toLocaleString() === "1,234.5" && "a".localeCompare("B") < 0);
  assert(2n ** 70n === 1180591620717411303424n && structuredClone([[1]]).at(-1)?.[0] === 1);
  assert(Math.max(...new Array(500_000).fill(1)) === 1);
  console.log(numbers.split(" ").map(Number).reduce((a, b) => a + b));
  process.stdout.write(`${line} 再见\n${Math.PI.toFixed(2)} ${1_000_000_007n}\n`);
  process.exit(0);
});
