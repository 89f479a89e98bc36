// The package in Node, where it is ready as soon as it is imported.

import { readFileSync } from "node:fs";
import { initFrom } from "./instance.js";

initFrom(readFileSync(new URL("core_bg.wasm", import.meta.url)));

export * from "./index.js";
export { default } from "./index.js";
