// kata loads this before a JavaScript program that has a seed. See seed.go.
const crypto = require("crypto");
const fs = require("fs");
const path = require("path");
const vm = require("vm");

const project = process.cwd() + path.sep;

function countStarts() {
  const name = JSON.stringify(process.argv);
  fs.appendFileSync(process.env.KATA_STARTS, name + "\n");
  return fs.readFileSync(process.env.KATA_STARTS, "utf8").split("\n").filter((line) => line === name).length;
}

// generator returns a function like Math.random. Its method is SFC32.
function generator(starts) {
  const digest = crypto.createHash("sha256").update(`${process.env.KATA_SEED} ${starts}`).digest();
  let [a, b, c, count] = [0, 4, 8, 12].map((offset) => digest.readInt32LE(offset));
  return () => {
    const next = (a + b + count) | 0;
    [a, b, c, count] = [b ^ (b >>> 9), (c + (c << 3)) | 0, (((c << 21) | (c >>> 11)) + next) | 0, (count + 1) | 0];
    return (next >>> 0) / 2 ** 32;
  };
}

// supply gives a global object its randomness and its clock.
function supply(world, random) {
  let clock = 1.8e12 + Math.floor(random() * 1e11);
  const now = () => ++clock + Math.floor(paused);
  world.Math.random = random;
  world.Date.now = now;
  world.Date = world.Date.prototype.constructor = new Proxy(world.Date, {
    construct: (real, parts, kind) => Reflect.construct(real, parts.length > 0 ? parts : [now()], kind),
  });
}

let paused = 0;
const random = generator(countStarts());
supply(globalThis, random);

// Jest gives each file of tests a global object of its own.
vm.createContext = new Proxy(vm.createContext, {
  apply(real, self, args) {
    const context = real(...args);
    supply(vm.runInContext("globalThis", context), generator(0));
    return context;
  },
});

crypto.randomInt = new Proxy(crypto.randomInt, {
  apply(real, self, args) {
    if (real(...args) === undefined) return; // it has checked its arguments, or been given a callback
    const [least, bound] = args.length > 1 ? args : [0, args[0]];
    return least + Math.floor(random() * (bound - least));
  },
});

function isCalledByGame(callee) {
  const trace = {};
  Error.captureStackTrace(trace, callee);
  const [, file] = String(trace.stack).split("\n", 2).pop().replace(/\//g, path.sep).split(project);
  return file !== undefined && !/(\b|_)(test|spec)|node_modules/i.test(file);
}

// shorten makes the game's pauses a hundredth as long, which keeps them in order. The program stays busy
// meanwhile, so that it does not seem to be waiting for a line.
function shorten(owner, name, delayAt) {
  const { setImmediate } = globalThis;
  owner[name] = new Proxy(owner[name], {
    apply: function pause(real, self, args) {
      const delay = Number(args[delayAt]);
      if (delay > 0 && delay <= 10000 && isCalledByGame(pause)) {
        paused += delay;
        args[delayAt] = delay / 100;
        const end = process.uptime() + (delay / 100 + 2) / 1000;
        const stayBusy = () => process.uptime() < end && setImmediate(stayBusy);
        stayBusy();
      }
      return Reflect.apply(real, self, args);
    },
  });
}

shorten(globalThis, "setTimeout", 1);
shorten(Atomics, "wait", 3);
if (require("module").builtinModules.includes("timers/promises")) shorten(require("timers/promises"), "setTimeout", 0);
require("module").syncBuiltinESMExports();
