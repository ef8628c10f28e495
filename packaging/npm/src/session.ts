/// <reference lib="esnext.disposable" preserve="true" />
// A browser that stays open from call to call.

import { resolve } from "node:path";

import { type Flags, PagelensError, type Running, start } from "./program.js";
import type { Answer, Excerpt, Matches, PagelensReply, Picture } from "./types.js";

/** A control's number in the map, or its id from `find`. */
export type Ref = number | string;

/** A tool's arguments, under the tool's own names, such as `full_page`. */
export type Arguments = Record<string, unknown>;

/** What a call gave. */
export interface Reply<Result> {
  /** For a model to read, with page text between untrusted marks. */
  text: string;
  /** For a program to read. It holds page text, which is not marked. */
  result: Result;
  pictures: Picture[];
}

/**
 * Tabs, refs and cookies of its own. Chromium starts with the first page, and ends with `close` or `await using`.
 *
 * Calls run in the order in which they are made. A refusal rejects with a `PagelensError`, and the session goes on.
 */
export class Session implements AsyncDisposable {
  readonly #running: Running;
  /** The calls that have no reply yet, oldest first. Each gets its line, or why none will come. */
  readonly #waiting: ((line: string | PagelensError) => void)[] = [];
  #end?: PagelensError;

  /** The flags are those of `pagelens serve`, as in `allowLocal: true` or `tools: ["core", "shop"]`. */
  constructor(flags: Flags = {}) {
    this.#running = start(["serve", "--protocol=json"], flags);
    let begun = "";
    // Not `readline`, which also ends a line at the U+2028 that JSON may hold.
    this.#running.child.stdout.on("data", (text: string) => {
      const lines = text.split("\n");
      lines[0] = begun + lines[0];
      begun = lines.pop() ?? "";
      for (const line of lines) this.#waiting.shift()?.(line);
    });
    void this.#running.ended.then((error) => {
      this.#end ??= error;
      for (const tell of this.#waiting.splice(0)) tell(error);
    });
  }

  /** Opens an address and gives its map. Other arguments are those of `get_page_map`. */
  async open(url: string | URL, others: Arguments = {}): Promise<Reply<Answer>> {
    return this.call("get_page_map", { ...others, url: given("address", url) });
  }

  /** The map of the page as it is now, or with `diff: true` what changed. */
  async look(others: Arguments = {}): Promise<Reply<Answer>> {
    return this.call("get_page_map", others);
  }

  /** With `wait: false` the answer comes at once, and the next one tells what came of the click. */
  async click(ref: Ref, { wait }: { wait?: boolean } = {}): Promise<Reply<Answer>> {
    return this.call("execute_action", { action: "click", ref: given("ref", ref), wait });
  }

  /** Flips a checkbox, a switch or a section that folds. */
  async toggle(ref: Ref): Promise<Reply<Answer>> {
    return this.#act("toggle", given("ref", ref));
  }

  /** Empties a field or an editor. */
  async clear(ref: Ref): Promise<Reply<Answer>> {
    return this.#act("clear", given("ref", ref));
  }

  /** Fills fields by their labels or names. `submit` is true, or the name of a button. */
  async fill(
    values: Record<string, unknown>,
    others: { form?: Ref; submit?: boolean | string } = {},
  ): Promise<Reply<Answer>> {
    return this.call("fill_form", { ...others, values });
  }

  /** Replaces the text of a field. */
  async type(ref: Ref, text: string): Promise<Reply<Answer>> {
    return this.#act("type", given("ref", ref), text);
  }

  async select(ref: Ref, option: string): Promise<Reply<Answer>> {
    return this.#act("select", given("ref", ref), option);
  }

  /** Presses a key such as `Enter` or `Control+a`, in a control or at the focus. */
  async press(key: string, ref?: Ref): Promise<Reply<Answer>> {
    return this.#act("press_key", ref, key);
  }

  /** The controls and the text that fit, also those that the map left out. */
  async find(query: string): Promise<Reply<Matches>> {
    return this.call("find", { query });
  }

  /** The main content as Markdown. Other arguments are those of `read_page`. */
  async read(query?: string, others: Arguments = {}): Promise<Reply<Excerpt>> {
    return this.call("read_page", { query, ...others });
  }

  /** Gives `pictures`. The arguments are those of `take_screenshot`. */
  async screenshot(others: Arguments = {}): Promise<Reply<unknown>> {
    return this.call("take_screenshot", others);
  }

  /** Calls any tool of the session's sets. `file` is where a tool of the set `files` saves. */
  async call<Result = unknown>(
    tool: string,
    args: Arguments = {},
    { file }: { file?: string } = {},
  ): Promise<Reply<Result>> {
    if (this.#end) throw this.#end;
    this.#running.child.stdin.write(`${JSON.stringify({ tool, arguments: args, file: file && resolve(file) })}\n`);
    const line = await new Promise<string | PagelensError>((tell) => this.#waiting.push(tell));
    if (line instanceof PagelensError) throw line;
    const { text, result, pictures = [], error }: PagelensReply = JSON.parse(line);
    if (error) throw new PagelensError(error.message, error.cause, text);
    return { text, result: result as Result, pictures };
  }

  /** Ends the program and its browser, after the calls that were already made. */
  async close(): Promise<void> {
    this.#end ??= new PagelensError("This session is closed. Start another.");
    this.#running.child.stdin.end();
    await this.#running.ended;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.close();
  }

  #act(action: string, ref?: Ref, value?: string): Promise<Reply<Answer>> {
    return this.call("execute_action", { action, ref, value });
  }
}

/** The tools take an empty argument for none, and would act on the current page or the focus. */
function given<Value>(name: string, value: Value): Value {
  if (!String(value ?? "").trim()) throw new TypeError(`The ${name} is empty.`);
  return value;
}
