const n = +require("fs").readFileSync(0);
const crossed = [];
let count = 0;
for (let i = 2; i < n; i++)
  if (!crossed[i]) {
    count++;
    for (let j = i; j < n; j += i) crossed[j] = true;
  }
console.log(count);
