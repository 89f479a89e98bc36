// Times all solutions of the 1,820 classic hands: `cargo xtask npm && node crates/js/bench.js`.

import { solveAll } from "../../target/npm/package/node.js";

const handsOf = (size, least = 1) => {
  if (size === 0) return [[]];
  const firsts = Array.from({ length: 14 - least }, (_, place) => least + place);
  return firsts.flatMap((first) => handsOf(size - 1, first).map((rest) => [first, ...rest]));
};
const hands = handsOf(4);

const times = Array.from({ length: 21 }, () => {
  const start = performance.now();
  const solvable = hands.filter((cards) => solveAll(cards).length > 0).length;
  if (solvable !== 1362) throw new Error(`${solvable} hands were solved, not 1,362`);
  return performance.now() - start;
});
const [first, ...later] = times;
const median = later.sort((a, b) => a - b)[10];
console.log(`first pass ${first.toFixed(1)} ms, later passes ${median.toFixed(1)} ms`);
