// Stands in for the program: the same standard streams, signals and exit status.

import { spawn } from "node:child_process";
import { constants } from "node:os";

import { programPath } from "./program.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** The one program is `rules` when it is started under that name. */
export function launch(name: "pagelens" | "rules"): void {
  try {
    const child = spawn(programPath(), process.argv.slice(2), { argv0: name, stdio: "inherit" });
    // On Windows the console tells the child too, and `kill` would end it before it has closed its browser.
    for (const signal of SIGNALS) process.on(signal, () => process.platform === "win32" || child.kill(signal));
    child.on("error", fail);
    child.on("exit", (status, signal) => {
      if (!signal) process.exit(status);
      process.removeAllListeners(signal).kill(process.pid, signal);
      // Node.js outlives some signals, such as SIGPIPE.
      process.exitCode = 128 + constants.signals[signal];
    });
  } catch (error) {
    fail(error as Error);
  }
}

function fail(error: Error): never {
  console.error(`error: ${error.message}`);
  process.exit(1);
}
