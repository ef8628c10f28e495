// One page in, one map out.

import { type Flags, start } from "./program.js";
import type { Map } from "./types.js";

/**
 * The map of an http(s) address, of HTML, or of the bytes of a document such as a PDF.
 *
 * The flags are those of `pagelens map`, as in `url` for where the HTML came from, or `budget: 500`.
 */
export async function map(htmlOrUrl: string | URL | Uint8Array, flags: Flags = {}): Promise<Map> {
  const page = htmlOrUrl instanceof URL ? htmlOrUrl.href : htmlOrUrl;
  const address = typeof page === "string" && /^https?:\/\/[^<\r\n]+$/i.exec(page.trim())?.[0];
  if (!address && !(typeof page === "string" ? page.includes("<") : page instanceof Uint8Array)) {
    throw new TypeError("That is neither HTML nor an http(s) address. For a file, give its bytes.");
  }
  const { child, ended } = start(["map", "--format=json", address ? `--url=${address}` : "-"], flags);
  let output = "";
  child.stdout.on("data", (text: string) => (output += text));
  child.stdin.end(address ? "" : page);
  const error = await ended;
  if (child.exitCode !== 0) throw error;
  return JSON.parse(output);
}
