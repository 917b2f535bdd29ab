// What a traced program calls. Package trace describes the report.
"use strict";
const WHOLE = 0, REAL = 1, LINE = 2;
const PER_SITE = 40, PER_CALL = 2048, MAX_ITEMS = 8, HEAD = 13, EVENT = 24;

const buffer = Buffer.alloc(HEAD + EVENT * PER_CALL), view = new DataView(buffer.buffer, buffer.byteOffset);
const counts = new Map();
let used = HEAD, steps = 0;

// The bytes are good until the program next runs.
function report() {
  buffer.write("T");
  view.setUint32(1, used - 5, true);
  view.setBigUint64(5, BigInt(steps), true);
  const bytes = buffer.subarray(0, used);
  used = HEAD;
  steps = 0;
  counts.clear();
  return bytes;
}

function admits(site, limit) {
  const count = (counts.get(site) ?? 0) + 1;
  counts.set(site, count);
  steps++;
  return count <= limit;
}

function add(site, kind, a, b) {
  if (used === buffer.length) return;
  view.setUint32(used, site, true);
  view.setUint32(used + 4, kind, true);
  if (kind === REAL) {
    view.setFloat64(used + 8, a, true);
    view.setFloat64(used + 16, b, true);
  } else {
    view.setBigInt64(used + 8, BigInt(a), true);
    view.setBigInt64(used + 16, BigInt(b), true);
  }
  used += EVENT;
}

const isNumeric = value => typeof value === "number" || typeof value === "bigint";
const fits = value => BigInt.asIntN(64, value) === value || BigInt.asUintN(64, value) === value;

function compare(site, a, b) {
  if (!admits(site, PER_SITE)) return;
  if (typeof a === "bigint" && typeof b === "bigint") {
    if (fits(a) && fits(b)) add(site, WHOLE, a, b);
    else add(site, REAL, Number(a - b), 0);
  } else if (isNumeric(a) && isNumeric(b)) {
    add(site, REAL, Number(a), Number(b));
  } else if (typeof a === "string" && typeof b === "string") {
    compareStrings(site, a, b);
  }
}

function compareStrings(site, a, b) {
  if (a.length !== 1 || b.length !== 1) add(site, REAL, a.length, b.length);
  for (let i = 0; a.length === b.length && i < a.length && i < PER_SITE; i++) {
    compare(site + 1, a.charCodeAt(i), b.charCodeAt(i));
    if (a[i] !== b[i]) return;
  }
}

function among(site, items, value) {
  items.slice(0, MAX_ITEMS).forEach((item, i) => compare(site + 2 * i, value, item));
  return value;
}

function search(site, whole, method, part) {
  const found = whole[method](part);
  if (typeof whole === "string" && typeof part === "string") { // To begin with a text is one way to hold it.
    const end = method === "endsWith" ? whole.slice(-part.length) : whole.slice(0, part.length);
    compare(site, found ? part : end, part);
  } else if (Array.isArray(whole)) {
    among(site, whole, part);
  } else if ((whole instanceof Set || whole instanceof Map) && whole.size <= MAX_ITEMS) {
    among(site, [...whole.keys()], part);
  }
  return found;
}

globalThis.quarryProbe = {
  same: (site, a, b) => (compare(site, a, b), a === b),
  notSame: (site, a, b) => (compare(site, a, b), a !== b),
  eq: (site, a, b) => (compare(site, a, b), a == b),
  ne: (site, a, b) => (compare(site, a, b), a != b),
  lt: (site, a, b) => (compare(site, a, b), a < b),
  le: (site, a, b) => (compare(site, a, b), a <= b),
  gt: (site, a, b) => (compare(site, a, b), a > b),
  ge: (site, a, b) => (compare(site, a, b), a >= b),
  choose: (site, which, a, b) => (compare(site, a, b), which(a, b)),
  truth: (site, value) => (compare(site, value, 0), value),
  line: (site, line) => admits(site, 1) && add(site, LINE, line, 0),
  among,
  search,
};
module.exports = { report };
