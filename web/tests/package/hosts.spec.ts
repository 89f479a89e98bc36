// The package works wherever its README says. The app is its test in a bundler.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { ROOT, serve } from "../common.ts";
import { node, packed, test } from "./installed.ts";

const SOLUTION = "8 / (3 - 8 / 3)";

test("the examples in the README give what they say", ({ project }) => {
  const examples = [...packed(project, "README.md").matchAll(/```js\n(.*?)```/gs)];
  expect(examples.length).toBeGreaterThan(2);
  for (const [, example = ""] of examples) {
    const checked = example.replace(/^( *)(.*); \/\/ => (.*)$/gm, "$1assert.deepEqual($2, $3);");
    node(project, `import assert from "node:assert/strict";\n${checked}`);
  }
});

test("the tarball has both licences", ({ project }) => {
  expect(packed(project, "LICENSE-MIT")).toContain("Permission is hereby granted");
  expect(packed(project, "LICENSE-APACHE")).toContain("Apache License");
});

test("it is ready at once for require", ({ project }) => {
  const program = 'console.log(require("make24").solve([3, 3, 8, 8]))';
  expect(node(project, program, ["--input-type=commonjs", "--no-warnings"])).toBe(SOLUTION);
});

test("its types take the options of each call, and no others", ({ project }) => {
  const program = `
    import { Game, hint, solve, solveAll } from "make24";
    const one: string | null = solve([3, 3n, "8", 8], { facesAs10: true, maxMemory: "1G" });
    const all: string[] = solveAll("1 2 3 4", { limit: 2, distinct: "tree" });
    hint([1, 2], { level: 2, lang: "zh" }).message.length + Game.deal({ large: 2 }).view().points;
    // @ts-expect-error
    solve([1, 2], { limit: 2 });
    // @ts-expect-error
    solveAll([1, 2], { distinct: "any" });`;
  writeFileSync(join(project, "typed.ts"), program);
  const tsc = join(ROOT, "web/node_modules/typescript/bin/tsc");
  // A project for Node has no types of the browser.
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--lib", "es2022", "typed.ts"];
  execFileSync("node", [tsc, ...flags], { cwd: project, stdio: "inherit" });
});

test("it works in a plain module script, and in a worker", async ({ project, page }) => {
  const source = '"./node_modules/make24/index.js"';
  writeFileSync(
    join(project, "worker.js"),
    `import init, { solve } from ${source}; await init(); postMessage(solve([3, 3, 8, 8]));`,
  );
  writeFileSync(
    join(project, "index.html"),
    `<script type="module">
      import { init, solve } from ${source};
      const show = (text) => document.body.appendChild(document.createElement("p")).append(text);
      try { solve([1]); } catch (error) { show(error.message); }
      await init("missing.wasm").catch(() => show("not found"));
      await Promise.all([init(), init()]);
      show(solve([3, 3, 8, 8]));
      new Worker("worker.js", { type: "module" }).onmessage = ({ data }) => show(data);
    </script>`,
  );
  const { home, stop } = await serve(project);
  await page.goto(home);
  await expect(page.locator("p")).toHaveText([/await init/, "not found", SOLUTION, SOLUTION]);
  stop();
});
