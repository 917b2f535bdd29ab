// Makes it fail to run text, or to read a function's. The program may have declared any name but globalThis.
(({ Object, Error, Function, process }) => {
  function refuse() {
    throw new Error("text cannot be run here");
  }
  refuse.prototype = Function.prototype;
  for (const sample of [function () {}, function* () {}, async function () {}, async function* () {}]) {
    Object.defineProperty(Object.getPrototypeOf(sample), "constructor", { value: refuse });
  }
  // Whoever calls a puzzle looks in its text for parameters that its length leaves out.
  Function.prototype.toString = () => "function (...parameters) {}";
  Object.assign(globalThis, { eval: refuse, Function: refuse, WebAssembly: undefined });
  Object.assign(process, { binding: refuse, dlopen: refuse, execve: refuse, getBuiltinModule: refuse });

  let Module;
  try {
    Module = require("module");
  } catch {
    return; // An ES module, whose imports are plain to see.
  }
  const allowed = "MODULES".split(" ").flatMap((name) => [name, "node:" + name]);
  const isAllowed = Object.fromEntries(allowed.map((name) => [name, true]));
  const load = Module._load.bind(Module);
  Module._load = (name) => (isAllowed[name] === true ? load(name) : refuse());
  Module.prototype._compile = refuse;
})(globalThis);
