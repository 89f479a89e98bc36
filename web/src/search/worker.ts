// The worker. It keeps nothing between jobs, so ending it loses nothing.

import { GaveUpError, init, InputError } from "make24";
import packed from "make24/core_bg.wasm.xz?url";
import { XzReadableStream } from "xz-decompress";
import type { Failure, Outcome, Request } from "./client.ts";
import { jobs } from "./jobs.ts";

let loading: Promise<void> | undefined;

/** The module comes as xz, which is a quarter smaller than what a server's gzip makes of it. */
async function load(): Promise<void> {
  const { ok, status, body } = await fetch(packed);
  if (!ok || !body) throw new Error(`cannot load the solver: status ${status}`);
  await init(await new Response(new XzReadableStream(body)).arrayBuffer());
}

async function perform({ name, args }: Request): Promise<Outcome<unknown>> {
  try {
    await (loading ??= load());
    return { result: (jobs[name] as (...args: unknown[]) => unknown)(...args) };
  } catch (error) {
    return { failure: describe(error) };
  }
}

function describe(error: unknown): Failure {
  if (error instanceof GaveUpError) return { kind: "budget" };
  if (error instanceof InputError) return { kind: "input", detail: error.message };
  return { kind: "broken", detail: String(error) };
}

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  void perform(data).then((outcome) => postMessage(outcome));
});
