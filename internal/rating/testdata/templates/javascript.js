#!/usr/bin/env node
"use strict"
const fs = require("fs"), UNUSED_MOD = 1e9 + 7
const DEBUG = false
const unusedSum = (a) =>
  a.reduce((x, y) => x + y)
let unusedSeen = new Map(), words = fs.readFileSync(0, "utf8")
  .trim()
  .split(/ +/)

function* unusedRange(n) { for (let i = 0; i < n; i++) yield i }

class UnusedHeap extends Array {}

class Total {
  constructor() { this.value = 0 }
  add(x) { this.value += x }
  static unusedOf(x) { return new Total() }
  toString() { return `${this.value /* unused */}` }
}

const total = new Total() /* unused
*/ words.forEach((word) => total.add(Number(word)))
if (DEBUG) console.error("unused")
console.log(total + "")
