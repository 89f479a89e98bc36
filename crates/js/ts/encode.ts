// Arguments as the JSON text that the module reads.

import { InputError } from "./errors.js";

/** Any other number must be exact, and one that is not a safe integer may have been rounded. */
const MEASURES = new Set(["timeout", "unsolvable"]);

export function encode(value: unknown): string {
  if (Array.isArray(value) && isIntegers(value)) return `[${value.join()}]`;
  try {
    return JSON.stringify(value, exact) ?? "null";
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`cannot read the argument: ${String(error)}`, { cause: error });
  }
}

export function encodeOptions(options: object | undefined): string {
  return options === undefined ? "" : encode(checked(options));
}

/** The options, if they are an object. The usual mistake is a target in their place. */
export function checked<T extends object>(options: T): T {
  const text = Object.prototype.toString.call(options);
  if (text === "[object Object]") return options;
  throw new InputError(
    `the options must be an object such as { target: 10 }, not ${text.slice(8, -1)}`,
  );
}

function isIntegers(list: unknown[]): boolean {
  for (let place = 0; place < list.length; place++) {
    if (!Number.isSafeInteger(list[place])) return false;
  }
  return true;
}

function exact(name: string, value: unknown): unknown {
  if (typeof value === "bigint") return String(value);
  if (typeof value === "function" || typeof value === "symbol") {
    throw new InputError(`a ${typeof value} is not a card, a text or an option`);
  }
  if (ArrayBuffer.isView(value)) return Array.from(value as Int32Array);
  if (typeof value !== "number" || Number.isSafeInteger(value)) return value;
  if (MEASURES.has(name)) return value === Infinity ? "inf" : String(value);
  throw new InputError(
    `${value} is not a safe integer: give a bigint, or a string such as "1.5" or "1/3"`,
  );
}
