// Maps of web pages, and a browser to act on them. A thin client of the `pagelens` program.

export { map } from "./map.js";
export { type Flags, PagelensError, programPath } from "./program.js";
export { type Arguments, type Ref, type Reply, Session } from "./session.js";
export type * as types from "./types.js";
