// Sweeps forwards and then backwards in time, keeping the cells on a fitting walk.
// The cell x,y is at x * SIDE + y, which leaves a border around the city.
const SIDE = 102;
const numbers = require("fs").readFileSync(0, "latin1").split(/\s+/).map(Number);
let at = 0;
const read = (count) => numbers.slice(at, (at += count));

function fill(city, left, top, right, bottom, value) {
  for (let x = left; x <= right; x++) city.fill(value, x * SIDE + top, x * SIDE + bottom + 1);
  return city;
}

function narrow(now, other) {
  for (let c = SIDE; c < now.length - SIDE; c++)
    now[c] &= other[c] | other[c - 1] | other[c + 1] | other[c - SIDE] | other[c + SIDE];
}

for (let k = 1; numbers[at]; k++) {
  const [w, h, t, n] = read(4);
  const cities = Array.from({ length: t }, () => fill(new Uint8Array((w + 2) * SIDE), 1, 1, w, h, 1));
  for (let j = 0; j < n; j++) fill(cities[read(1)[0] - 1], ...read(4), 0);
  for (let i = 1; i < t; i++) narrow(cities[i], cities[i - 1]);
  for (let i = t - 1; i > 0; i--) narrow(cities[i - 1], cities[i]);

  let answer = "";
  cities.forEach((city, i) => {
    const c = city.indexOf(1);
    if (c < 0) answer = "The robber has escaped.\n";
    else if (c === city.lastIndexOf(1))
      answer += `Time step ${i + 1}: The robber has been at ${Math.floor(c / SIDE)},${c % SIDE}.\n`;
  });
  console.log(`Robbery #${k}:\n${answer || "Nothing known.\n"}`);
}
