// The build of the app: static files that work under any path, and offline.

import { createHash } from "node:crypto";
import { appendFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, type Plugin } from "vite";

const WORKER = "offline.js";
const LICENCES = "licences.txt";

/** Vite lists only the licences of the scripts in the page. */
const addLicences: Plugin = {
  name: "add-licences",
  writeBundle({ dir = "" }) {
    const read = (file: string) => readFileSync(join("node_modules", file), "utf8");
    const font = read("@fontsource-variable/fredoka/LICENSE");
    const xz = /\/\*!.*?\*\//s.exec(read("xz-decompress/dist/package/xz-decompress.js"))?.[0];
    appendFileSync(join(dir, LICENCES), `\n## Fredoka\n\n${font}\n## xz-decompress\n\n${xz}\n`);
  },
};

/** Tells the service worker which files there are. Their hash makes a browser fetch a new build. */
const listFiles: Plugin = {
  name: "list-files",
  writeBundle({ dir = "" }) {
    const files = readdirSync(dir)
      .filter((file) => file !== WORKER)
      .sort();
    const hash = createHash("sha256");
    for (const file of files) hash.update(readFileSync(join(dir, file)));
    const build = JSON.stringify({ files, version: hash.digest("hex").slice(0, 16) });
    const worker = join(dir, WORKER);
    writeFileSync(worker, `const BUILD = ${build};\n${readFileSync(worker, "utf8")}`);
  },
};

export default defineConfig({
  base: "./",
  plugins: [addLicences, listFiles],
  worker: { format: "es" },
  build: {
    outDir: "../target/web",
    emptyOutDir: true,
    assetsDir: "",
    license: { fileName: LICENCES },
    rolldownOptions: {
      input: { index: "index.html", offline: "src/offline.ts" },
      output: { entryFileNames: ({ name }) => (name === "offline" ? WORKER : "[name]-[hash].js") },
    },
  },
});
