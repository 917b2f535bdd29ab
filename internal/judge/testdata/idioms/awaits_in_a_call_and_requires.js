const lines = require("readline").createInterface({ input: process.stdin })[Symbol.asyncIterator]();
console.log((await lines.next()).value.split(" ").reduce((a, b) => +a + +b));
console.log((await lines.next()).value, "再见 3.14 1000000007") // with no line end