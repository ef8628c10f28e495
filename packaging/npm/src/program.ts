// Where the program is, how it is given flags, and how it fails.

import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { createRequire } from "node:module";

import type { Reason } from "./types.js";

type Value = string | number;

/** `allowLocal: true` is `--allow-local`. A list repeats the flag, and `false`, `null` and `undefined` leave it out. */
export type Flags = Record<string, Value | readonly Value[] | boolean | null | undefined>;

/** A call was refused, or the program failed. */
export class PagelensError extends Error {
  override readonly name = "PagelensError";

  constructor(
    message: string,
    /** The reason, for a program to act on. With `program`, the process has ended. */
    override readonly cause: Reason | "program" = "program",
    /** The whole refusal for a model to read, with page text between untrusted marks. */
    readonly text: string = message,
  ) {
    super(message);
  }
}

/** The program that was installed with this package, whatever `PATH` holds. */
export function programPath(): string {
  const require = createRequire(import.meta.url);
  const own = `@pagelens/${process.platform}-${process.arch}`;
  try {
    return require.resolve(`${own}/${process.platform === "win32" ? "pagelens.exe" : "pagelens"}`);
  } catch {
    const built = Object.keys(require("../package.json").optionalDependencies);
    throw new PagelensError(
      built.includes(own)
        ? `${own}, which has the program, is not installed. Install pagelens again, with its optional dependencies. ` +
            "On Linux it needs glibc, so it is left out on Alpine."
        : `pagelens has no program for ${process.platform} on ${process.arch}, only ${built.join(", ")}. ` +
            "Build it from its source with `cargo install`.",
    );
  }
}

/** @internal A started program, and why it ended once it has. */
export interface Running {
  child: ChildProcessWithoutNullStreams;
  ended: Promise<PagelensError>;
}

/** @internal Its log goes on to our standard error. */
export function start(words: string[], flags: Flags): Running {
  const child = spawn(programPath(), [...words, ...spelt(flags)], { windowsHide: true });
  let lastWords = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    lastWords = (lastWords + text).slice(-4000);
    process.stderr.write(text);
  });
  child.stdout.setEncoding("utf8");
  // If the program is gone, its last words say more than a broken pipe does.
  child.stdin.on("error", () => {});
  const ended = new Promise<PagelensError>((resolve) => {
    child.on("error", (error) => resolve(new PagelensError(`pagelens cannot start: ${error.message}`)));
    child.on("close", (status, signal) => {
      const message = lastWords.trim().replace(/^error: /, "");
      resolve(new PagelensError(message || `pagelens ended with ${signal ?? `status ${status}`}`));
    });
  });
  return { child, ended };
}

/** A value is joined to its flag, so that it is never taken for another. */
function spelt(flags: Flags): string[] {
  return Object.entries(flags).flatMap(([name, given]) => {
    const flag = `--${name.replace(/[A-Z]/g, "-$&").replaceAll("_", "-").toLowerCase()}`;
    if (given === true) return [flag];
    return given === false || given == null ? [] : [given].flat().map((value) => `${flag}=${value}`);
  });
}
