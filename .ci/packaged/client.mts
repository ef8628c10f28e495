// The installed Node.js client maps and acts on the page at the address given. `client.py` is its twin.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

import { map, PagelensError, Session, type types } from "pagelens";

const PAGE = process.argv[2];
const LOOPBACK_ONLY = { allowLocal: true, allowHost: ["127.0.0.1"], timeout: 120 };
const FILE = "site/shop.html";

const stored: types.Map = await map(readFileSync(FILE, "utf8"), { url: "https://kiln.example/p/teapot" });
assert.deepEqual([stored.title, stored.data.price, stored.data.currency], ["Teapot", "42.00", "GBP"]);
assert.equal((await map(readFileSync(FILE))).title, "Teapot");
assert.equal((await map("--help <title>No flag</title>")).title, "No flag");
assert.equal((await map(` ${PAGE}\n`, LOOPBACK_ONLY)).title, "Teapot by script");
for (const neither of [FILE, pathToFileURL(FILE), "--help", "www.kiln.example", ""]) {
  await assert.rejects(map(neither), /neither HTML nor/);
}
await assert.rejects(map(PAGE), /private or loopback/);

const session = new Session({ tools: ["core", "files"], ...LOOPBACK_ONLY });
{
  await using _ = session;
  const page = (await session.open(PAGE)).result.map;
  assert(page);
  const refs = Object.fromEntries(page.actions.map((control) => [control.name, control.ref]));
  await assert.rejects(session.click(999), (error) => error instanceof PagelensError && error.cause === "unknown_control");
  await assert.rejects(session.type(refs.Absent, "for the focus"), /ref is empty/);

  const clicked = await session.click((await session.find("Add to basket")).result.controls[0].ref);
  assert.equal(clicked.result.done[0].did, "clicked");
  assert.match(clicked.text, /It is in your basket/);
  // Made at once, they still run in order, and each gets its own reply.
  const [, , , looked, read] = await Promise.all([
    session.select(refs.Size, "Large"),
    session.type(refs.Engraving, "Zoë"),
    session.press("Enter"),
    session.look(),
    session.read(),
  ]);
  assert.match(looked.text, /Title: Engraved Zoë on Large/);
  assert.match(read.result.markdown, /fired twice/);
  assert(Buffer.from((await session.screenshot()).pictures[0].base64, "base64").length > 1000);
  await session.call("save_pdf", {}, { file: "node.pdf" });
  assert.match(readFileSync("node.pdf", "latin1"), /^%PDF/);
}
await assert.rejects(session.look(), /closed/);

await assert.rejects(new Session({ noSuchFlag: true }).look(), /--no-such-flag/);

console.log("ok the Node.js client maps and acts, and rejects what is refused");
