// Given WATCH and FILE, puts calls to probe.cjs into the program in FILE.
"use strict";
const fs = require("fs");
// Node has acorn built in, and lends it under --expose-internals.
const acorn = require("internal/deps/acorn/acorn/dist/acorn");

const OPERATORS = {
  "===": "same", "!==": "notSame", "==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge",
};
const METHODS = ["startsWith", "endsWith", "includes", "has", "get"];
// A comparison of strings takes two sites, and a search among items takes two for each of several.
const SITES_PER_PROBE = 16;

const [watch, file] = process.argv.slice(2);
const source = fs.readFileSync(file, "utf8");
const pieces = [];
let copied = 0, sites = 0;

// Edits are made in the order of the source: text takes the place of what is between start and end.
function edit(start, end, text) {
  pieces.push(source.slice(copied, start), text);
  copied = end;
}

function insert(at, text) {
  edit(at, at, text);
}

function probe(name) {
  sites += SITES_PER_PROBE;
  return ` quarryProbe.${name}(${sites},`;
}

function childrenOf(node) {
  const children = Object.values(node).flat().filter(value => typeof value?.type === "string");
  return [...new Set(children)].sort((a, b) => a.start - b.start);
}

function unwrapped(node) {
  return node.type === "ParenthesizedExpression" ? unwrapped(node.expression) : node;
}

function isSearch({ type, callee, arguments: given }) {
  return type === "CallExpression" && callee.type === "MemberExpression" && !callee.computed &&
    METHODS.includes(callee.property.name) && callee.object.type !== "Super" &&
    given.length === 1 && given[0].type !== "SpreadElement";
}

function isChoice({ type, callee, arguments: given }) {
  return type === "CallExpression" && callee.object?.name === "Math" && ["min", "max"].includes(callee.property.name) &&
    given.length === 2 && given.every(argument => argument.type !== "SpreadElement");
}

// A number that is taken for true or false is compared with zero.
function isTestedNumber(node, parent) {
  const isTested = parent.test === node || parent.operator === "!" || parent.type === "LogicalExpression";
  return isTested && ["%", "-", "&", "^"].includes(unwrapped(node).operator);
}

function watchComparisons(node, parent, inChain) {
  const visit = child => watchComparisons(child, node, inChain || node.type === "ChainExpression");
  if (node.type === "BinaryExpression" && Object.hasOwn(OPERATORS, node.operator)) {
    insert(node.start, probe(OPERATORS[node.operator]));
    visit(node.left);
    edit(node.left.end, node.right.start, ",");
    visit(node.right);
    insert(node.end, ")");
  } else if (isSearch(node) && !inChain) {
    insert(node.start, probe("search"));
    visit(node.callee.object);
    edit(node.callee.object.end, node.arguments[0].start, `,"${node.callee.property.name}",`);
    visit(node.arguments[0]);
  } else if (isChoice(node)) {
    edit(node.start, node.arguments[0].start, probe("choose") + `Math.${node.callee.property.name},`);
    node.arguments.forEach(visit);
  } else if (parent.discriminant === node) {
    const constants = parent.cases.filter(({ test }) => test?.type === "Literal").map(({ test }) => test.raw);
    insert(node.start, probe("among") + `[${constants}],(`);
    watchComparisons(node, {}, inChain);
    insert(node.end, "))");
  } else if (isTestedNumber(node, parent)) {
    insert(node.start, probe("truth"));
    childrenOf(node).forEach(visit);
    insert(node.end, ")");
  } else {
    childrenOf(node).forEach(visit);
  }
}

function watchLines(node, parent) {
  const isStatement = node.type.endsWith("Statement") && node.type !== "BlockStatement" && !node.directive;
  const isListed = ["BlockStatement", "SwitchCase"].includes(parent.type);
  const isMarked = isStatement && parent.type !== "LabeledStatement" || isListed && node.type === "VariableDeclaration";
  if (isMarked) insert(node.start, (isListed ? ";" : "{") + probe("line") + node.loc.start.line + ");");
  childrenOf(node).forEach(child => watchLines(child, node));
  if (isMarked && !isListed) insert(node.end, "}");
}

const tree = acorn.parse(source, {
  ecmaVersion: "latest",
  sourceType: JSON.parse(fs.readFileSync("package.json", "utf8")).type === "module" ? "module" : "script",
  allowReturnOutsideFunction: true,
  allowHashBang: true,
  preserveParens: true,
  locations: watch === "lines",
});
(watch === "lines" ? watchLines : watchComparisons)(tree, {});
fs.writeFileSync(file, pieces.join("") + source.slice(copied));
