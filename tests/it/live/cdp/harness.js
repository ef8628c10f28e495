// What the scenarios share: the server, a site, and a client with no library. `node harness.js FILE NAME` runs one.

const assert = require('node:assert/strict');
const {spawn} = require('node:child_process');
const {once} = require('node:events');
const fs = require('node:fs');
const http = require('node:http');
const os = require('node:os');
const path = require('node:path');
const readline = require('node:readline');
const WebSocket = require('ws');

const PATIENCE = 120_000;
const cleanups = [];

function folder() {
  const made = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'cdp-')));
  cleanups.push(() => fs.rmSync(made, {recursive: true, force: true}));
  return made;
}

/** Starts the endpoint. Unless `flags` name hosts, it reaches 127.0.0.1 and `localhost`, and nothing else. */
async function serve(...flags) {
  const hosts = flags.includes('--allow-host') ? [] : ['--allow-local', '--allow-host', '127.0.0.1,localhost'];
  const always = 'serve --protocol cdp --port 0 --log-format json'.split(' ');
  const env = {PATH: process.env.PATH, PAGELENS_CHROME: process.env.PAGELENS_CHROME, PAGELENS_TIMEOUT: '120', HOME: folder()};
  const server = spawn(process.env.PAGELENS_PROGRAM, [...always, ...hosts, ...flags], {env, stdio: ['ignore', 'ignore', 'pipe']});
  const exited = once(server, 'exit');
  cleanups.unshift(() => server.kill() && exited);
  const log = readline.createInterface(server.stderr);
  const [first] = await once(log, 'line');
  log.on('line', line => console.error(line));
  const ws = JSON.parse(first).url;
  return {ws, http: ws.replace('ws', 'http'), pid: server.pid};
}

/** Serves `pages` by path: HTML, or a handler. In HTML, `OTHER_SITE` is this server under its other name. */
async function site(pages = {}) {
  const server = http.createServer((request, response) => {
    own.heard.push(request.url);
    const page = pages[request.url.split('?')[0]];
    if (typeof page === 'function') return page(request, response);
    response.writeHead(page ? 200 : 404, {'content-type': 'text/html; charset=utf-8'});
    response.end(`<!doctype html>${page?.replaceAll('OTHER_SITE', own.other) ?? 'Not found'}`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const {port} = server.address();
  const own = {url: `http://127.0.0.1:${port}`, other: `http://localhost:${port}`, heard: [], connections: 0};
  server.on('connection', () => own.connections++);
  return own;
}

async function eventually(check) {
  for (const start = Date.now(); Date.now() - start < PATIENCE; await new Promise(done => setTimeout(done, 50))) {
    const found = await check();
    if (found) return found;
  }
  assert.fail(`never came true: ${check}`);
}

/** A client that sends just what it is given. */
async function raw(url) {
  const socket = new WebSocket(url, {maxPayload: 0});
  const [waiting, events] = [new Map(), []];
  socket.on('message', text => {
    const message = JSON.parse(text);
    waiting.has(message.id) ? waiting.get(message.id)(message) : events.push(message);
  });
  const closed = new Promise(done => socket.on('close', (code, why) => done({code, why: String(why)})));
  await once(socket, 'open');
  const frame = (id, text) => new Promise(done => waiting.set(id, done) && socket.send(text));
  let sent = 0;
  const send = async (method, params, sessionId) => {
    const answer = await frame(++sent, JSON.stringify({id: sent, method, params, sessionId}));
    assert.equal(answer.sessionId ?? sessionId, sessionId);
    if (answer.error) throw Object.assign(new Error(answer.error.message), answer.error);
    return answer.result;
  };
  const page = async (url = 'about:blank', browserContextId = undefined) => {
    const {targetId} = await send('Target.createTarget', {url: 'about:blank', browserContextId});
    const {sessionId} = await send('Target.attachToTarget', {targetId, flatten: true});
    const own = (method, params) => send(method, params, sessionId);
    const evaluate = async expression =>
      (await own('Runtime.evaluate', {expression, returnByValue: true, awaitPromise: true, userGesture: true})).result.value;
    await own('Page.navigate', {url});
    await eventually(() => evaluate('document.readyState == "complete"'));
    return {targetId, sessionId, send: own, evaluate};
  };
  return {socket, events, closed, frame, send, page};
}

/** The ref of the control whose line in a map or an answer has these words. */
function refOf(text, words) {
  const line = text.split('\n').find(line => line.includes(words) && /\[\d+\]/.test(line));
  assert.ok(line, `no control "${words}" in:\n${text}`);
  return Number(line.slice(0, line.indexOf(words)).match(/\[(\d+)\][^[]*$/)[1]);
}

module.exports = {PATIENCE, eventually, folder, raw, refOf, serve, site};

async function run(file, name) {
  const stuck = new Promise((_, fail) => setTimeout(() => fail(new Error('the scenario is stuck')), 5 * PATIENCE));
  const failure = await Promise.race([require(`./${file}.js`)[name](), stuck]).then(() => null, error => error);
  for (const cleanup of cleanups) await cleanup();
  if (failure) console.error(failure);
  process.exit(failure ? 1 : 0);
}

run(...process.argv.slice(2));
