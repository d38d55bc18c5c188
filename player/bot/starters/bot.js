// A Battleship bot that fires at random. Run it: battleship check "node bot.js"
let untried = [];
let seed = 1;
const roll = (n) => (seed = (seed * 48271) % 2147483647) % n; // Math.random takes no seed

require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const [verb, ...args] = line.trim().split(/\s+/);
  if (verb === "battleship") console.log("ok js-starter");
  if (verb === "game") {
    const rules = Object.fromEntries(args.map((arg) => arg.split("=")));
    seed = (rules.seed % 2147483646) + 1;
    untried = Array.from({ length: rules.rows * rules.cols }, (_, i) =>
      String.fromCharCode(65 + Math.floor(i / rules.cols)) + ((i % rules.cols) + 1));
  }
  if (verb === "place") console.log("auto");
  if (verb === "shoot") {
    const volley = Array.from({ length: args[0] }, () => untried.splice(roll(untried.length), 1));
    console.log(volley.join(" "));
  }
});
