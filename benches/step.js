// Steps a level in the site's program: as many steps as each line of the input says, answering each line.
const { readFileSync } = require("node:fs");
const { createInterface } = require("node:readline");

const [bindings, level] = process.argv.slice(2);
const carom = new Function(`${readFileSync(`${bindings}/carom.js`)}; return caromWasm`)();
carom.initSync({ module: readFileSync(`${bindings}/carom_bg.wasm`) });
const world = carom.TimedWorld.of_ron(readFileSync(level, "utf8"));
createInterface({ input: process.stdin }).on("line", (steps) => {
  world.step(Number(steps));
  console.log("done");
});
