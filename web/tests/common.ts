// What the tests of the package and of the app share: the program to compare with, and a server.

import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

export const ROOT = join(import.meta.dirname, "../..");

/** What the program that $MAKE24 names prints. Status 1 only says "no solution" or "incorrect". */
export function cli(args: string[], input = ""): string {
  const options = { input, encoding: "utf8", maxBuffer: 1 << 28 } as const;
  const { status, stdout, stderr, error } = spawnSync(
    process.env.MAKE24 ?? "make24",
    args,
    options,
  );
  if (status !== 0 && status !== 1) throw error ?? new Error(stderr);
  return stdout;
}

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Serves the files of `folder` under a sub-path, and nothing elsewhere. */
export async function serve(folder: string): Promise<{ home: string; stop: () => void }> {
  const base = "/school/class-4b/";
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    const name = pathname.startsWith(base) ? pathname.slice(base.length) || "index.html" : "\0";
    readFile(join(folder, name)).then(
      (body) =>
        response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "text/plain" }).end(body),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const home = `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}`;
  return { home, stop: () => server.close().closeAllConnections() };
}
