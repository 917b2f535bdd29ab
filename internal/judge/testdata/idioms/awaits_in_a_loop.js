const chunks = [];
for await (const chunk of process.stdin) chunks.push(chunk);
const [a, b, ...words] = Buffer.concat(chunks).toString().trim().split(/\s+/);
console.log(+a + +b, ...words, "再见 3.14 1000000007");
