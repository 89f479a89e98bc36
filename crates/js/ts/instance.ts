// The WebAssembly instance: loading it, and replacing it when a call has left it unfit.

import load, { __wbg_reset_state as reset, initSync, type InitInput } from "./core.js";
import { GaveUpError, InputError, Make24Error } from "./errors.js";
import type { Limit } from "./records.js";

let isReady = false;
let loading: Promise<void> | undefined;

/**
 * Loads the module. A browser must wait for this before any other call. In Node, and once it has
 * succeeded, it does nothing.
 *
 * @param source A URL, a `Response`, bytes or a `WebAssembly.Module`, in place of core_bg.wasm
 * beside this file.
 */
export async function init(source?: string | object): Promise<void> {
  if (isReady) return;
  loading ??= load({ module_or_path: source as InitInput })
    .then(() => void (isReady = true))
    .finally(() => (loading = undefined));
  await loading;
}

export function initFrom(bytes: ArrayBufferView<ArrayBuffer>): void {
  initSync({ module: bytes });
  isReady = true;
}

/** Runs a call into the module, and gives whatever it throws a type. */
export function guarded(call: () => string): string {
  if (!isReady) throw new Make24Error("make24 is not loaded yet: first `await init()`");
  try {
    return call();
  } catch (thrown) {
    const error = typed(thrown);
    // A trap leaves the instance in any state, and its memory can only be given back as a whole.
    const isSound =
      error instanceof GaveUpError ? error.limit === "time" : error instanceof InputError;
    if (!isSound) reset();
    throw error;
  }
}

function typed(thrown: unknown): Make24Error {
  if (thrown instanceof Make24Error) return thrown;
  if (thrown instanceof WebAssembly.RuntimeError && thrown.message.includes("unreachable")) {
    return new GaveUpError("gave up: WebAssembly has no more memory", "memory");
  }
  if (typeof thrown !== "string") {
    return new Make24Error(`make24 has failed: ${String(thrown)}`, { cause: thrown });
  }
  const { message, limit } = JSON.parse(thrown) as { message: string; limit: Limit | null };
  return limit ? new GaveUpError(message, limit) : new InputError(withOptionNames(message));
}

/** A message names the flag that would help, such as `--max-memory`. Here it is `maxMemory`. */
function withOptionNames(message: string): string {
  return message.replace(/ --([a-z][a-z\d-]+)/g, (_, flag: string) => {
    return ` \`${flag.replace(/-(.)/g, (_, first: string) => first.toUpperCase())}\``;
  });
}
