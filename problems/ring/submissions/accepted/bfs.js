// Breadth-first search in a flat array of side 32, whose border is blocked.
const steps = [1, -1, 32, -32, 1024, -1024, 32768, -32768];
const [FREE, RING] = Buffer.from(".E");

function search(grid) {
  let frontier = [grid.indexOf("S")];
  for (let seconds = 1; frontier.length; seconds++) {
    const next = [];
    for (const step of steps)
      for (const cell of frontier) {
        const to = cell + step;
        if (grid[to] === RING) return String(seconds);
        if (grid[to] === FREE) {
          grid[to] = 0;
          next.push(to);
        }
      }
    frontier = next;
  }
  return "WTF";
}

const lines = require("fs").readFileSync(0, "latin1").split("\n");
for (let at = 0; lines[at]; ) {
  const [x, y, z] = lines[at++].split(" ").map(Number);
  const grid = Buffer.alloc(1 << 20);
  for (let a = 1; a <= x; a++)
    for (let b = 1; b <= y; b++)
      for (let c = 1; c <= z; c++) grid.write(lines[at++], a * 32768 + b * 1024 + c * 32 + 1);
  console.log(search(grid));
}
