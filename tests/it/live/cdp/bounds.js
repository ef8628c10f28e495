// What a client may not do, and what becomes of it when things go wrong. Every listener and file is the test's own.

const assert = require('node:assert/strict');
const {execFileSync} = require('node:child_process');
const {once} = require('node:events');
const fs = require('node:fs');
const https = require('node:https');
const WebSocket = require('ws');
const {eventually, folder, raw, refOf, serve, site} = require('./harness.js');

const PLAIN = {'/': '<title>Plain</title><h1>Plain</h1><input type=file aria-label=File>'};
const tabs = async client => (await client.send('Target.getTargets')).targetInfos.filter(({type}) => type === 'page');

exports.clients_are_kept_apart = async () => {
  const [server, web] = [await serve(), await site(PLAIN)];
  const [ann, bob] = [await raw(server.ws), await raw(server.ws)];
  await bob.send('Target.setDiscoverTargets', {discover: true});
  await bob.send('Target.setAutoAttach', {autoAttach: true, waitForDebuggerOnStart: true, flatten: true});
  const {browserContextId} = await ann.send('Target.createBrowserContext');
  const page = await ann.page(web.url);
  await page.evaluate('document.cookie = "who=ann"');
  assert.equal((await ann.send('Storage.getCookies')).cookies[0].value, 'ann');

  assert.deepEqual((await bob.send('Storage.getCookies')).cookies, []);
  assert.deepEqual((await bob.send('Target.getBrowserContexts')).browserContextIds, []);
  assert.deepEqual((await tabs(bob)).map(({url}) => url), ['about:blank']);
  await assert.rejects(bob.send('Target.attachToTarget', {targetId: page.targetId, flatten: true}), /No target/);
  await assert.rejects(bob.send('Target.disposeBrowserContext', {browserContextId}), /Failed to find/);
  await assert.rejects(bob.send('Pagelens.getMap', {}, page.sessionId), {code: -32001});
  assert.ok(!JSON.stringify([bob.events, await (await fetch(`${server.http}/json`)).json()]).includes(page.targetId));

  assert.deepEqual(await bob.send('Browser.close'), {});
  assert.equal((await bob.closed).code, 1000);
  assert.equal(await page.evaluate('document.cookie'), 'who=ann');
  assert.equal((await tabs(await raw(server.ws))).length, 1);
};

exports.what_would_undo_the_guard_is_refused = async () => {
  const [server, web, proxy, files] = [await serve(), await site(PLAIN), await site(), folder()];
  const file = `${files}/own.txt`;
  fs.writeFileSync(file, 'private');
  const client = await raw(server.ws);
  const page = await client.page(web.url);
  const {sessionId: second} = await client.send('Target.attachToBrowserTarget');
  const {targetId} = page;
  const addresses = [`file://${file}`, ` FILE://${file}`, 'chrome://version', 'about:version', `view-source:${web.url}`, 'javascript:1'];
  const openers = ['Page.navigate', 'Target.createTarget', 'Network.loadNetworkResource', 'Fetch.continueRequest'];
  const wide = `Browser.crash Browser.crashGpuProcess Browser.getBrowserCommandLine Browser.executeBrowserCommand Cast.enable
    Extensions.loadUnpacked PWA.launch SystemInfo.getProcessInfo Target.openDevTools Target.setRemoteLocations Tethering.bind
    Tracing.start`.split(/\s+/);
  const refused = [
    ...openers.flatMap(method => addresses.map(url => [method, {url}, /addresses are refused/])),
    ...wide.map(method => [method, {}, /reaches past pages/]),
    ['Target.createBrowserContext', {proxyServer: proxy.url}, /proxy/],
    ['Target.createBrowserContext', {proxyBypassList: '*'}, /proxy/],
    ['Target.createBrowserContext', {originsWithUniversalNetworkAccess: [web.url]}, /universal/],
    ['DOM.setFileInputFiles', {files: [file], nodeId: 1}, /--upload-dir/],
    ['Input.dispatchDragEvent', {type: 'drop', x: 1, y: 1, data: {items: [], files: [file], dragOperationsMask: 1}}, /--upload-dir/],
    ['Security.setIgnoreCertificateErrors', {ignore: true}, /--ca-cert/],
    ['Security.setOverrideCertificateErrors', {override: true}, /--ca-cert/],
    ['Security.handleCertificateError', {eventId: 1, action: 'continue'}, /--ca-cert/],
    ['Target.sendMessageToTarget', {targetId, message: '{}'}, /flatten/],
    ['Target.exposeDevToolsProtocol', {targetId}, /flatten/],
    ['Target.attachToTarget', {targetId}, /flatten/],
    ['Target.setAutoAttach', {autoAttach: true, waitForDebuggerOnStart: false}, /flatten/],
    ['Page.addCompilationCache', {url: web.url, data: ''}, /compiled/],
  ];
  for (const session of [undefined, second, page.sessionId]) {
    for (const [method, params, why] of refused) {
      await assert.rejects(client.send(method, params, session), why, `${method} ${JSON.stringify(params)}`);
    }
  }
  await client.send('Security.setIgnoreCertificateErrors', {ignore: false});

  // Of a repeated key, Chromium gets only the one that was checked.
  const twice = `{"id": -1, "sessionId": "${page.sessionId}", "method": "Page.navigate", "params": {"url": "file://${file}", "url": "${web.url}/?again"}}`;
  assert.ok((await client.frame(-1, twice)).result);
  await eventually(async () => (await page.evaluate('location.search')) === '?again');
  assert.equal(proxy.connections, 0);
};

exports.a_forbidden_address_stays_shut = async () => {
  const forbidden = await site();
  const web = await site({
    '/': `<h1>Routes</h1><a href=${forbidden.other}/link>Follow</a><img src=${forbidden.other}/image><iframe src=${forbidden.other}/frame></iframe>`,
    '/bounce': (_, response) => response.writeHead(302, {location: forbidden.other}).end(),
  });
  const server = await serve('--allow-local', '--allow-host', '127.0.0.1');
  const client = await raw(server.ws);
  for (const context of [undefined, (await client.send('Target.createBrowserContext')).browserContextId]) {
    const page = await client.page(web.url, context);
    await assert.rejects(page.send('Page.navigate', {url: forbidden.other}), /no --allow-host names it/);
    await assert.rejects(client.send('Target.createTarget', {url: forbidden.other}), /no --allow-host names it/);
    const fetching = url => page.evaluate(`fetch('${url}', {mode: 'no-cors'}).then(() => 'open', () => 'shut')`);
    const opening = url => page.evaluate(`new Promise(done => Object.assign(new WebSocket('${url}'), {onopen: () => done('open'), onerror: () => done('shut')}))`);
    assert.equal(await fetching(web.url), 'open');
    for (const url of [forbidden.other, '/bounce', `${server.http}/json/version`]) assert.equal(await fetching(url), 'shut', url);
    for (const url of [forbidden.other.replace('http', 'ws'), server.ws]) assert.equal(await opening(url), 'shut', url);

    await page.send('Fetch.enable', {patterns: [{urlPattern: '*/swapped'}]});
    const swapped = fetching('/swapped');
    const paused = await eventually(() => client.events.find(event => event.sessionId === page.sessionId && event.method === 'Fetch.requestPaused'));
    await page.send('Fetch.continueRequest', {requestId: paused.params.requestId, url: forbidden.other});
    assert.equal(await swapped, 'shut');

    const {map} = await page.send('Pagelens.getMap');
    const followed = await page.send('Pagelens.act', {ref: refOf(map, 'link: Follow')}).then(({text}) => text, String);
    assert.match(followed, /no --allow-host names it/);
    assert.match((await page.send('Page.navigate', {url: `${web.url}/bounce`})).errorText, /ERR_/);
  }
  assert.equal(forbidden.connections, 0);

  const strict = await raw((await serve('--allow-host', '127.0.0.1')).ws);
  await assert.rejects(strict.send('Target.createTarget', {url: forbidden.url}), /--allow-local/);
};

exports.robots_and_the_bots_name_hold = async () => {
  const agents = [];
  const proxy = await site({
    'http://site.test/robots.txt': (_, response) => response.end('User-agent: *\nDisallow: /private'),
    'http://site.test/open': (request, response) => agents.push(request.headers['user-agent']) && response.end('Open'),
  });
  const client = await raw((await serve('--allow-host', 'site.test', '--proxy', proxy.url, '--bot-ua')).ws);
  const page = await client.page();
  // A command that follows a navigation waits for its verdict.
  const order = [];
  client.socket.on('message', text => JSON.parse(text).id && order.push(JSON.parse(text).error ? 'navigate' : 'evaluate'));
  const refused = assert.rejects(page.send('Page.navigate', {url: 'http://site.test/private'}), /robots.txt/);
  await Promise.all([refused, page.evaluate('1')]);
  assert.deepEqual(order, ['navigate', 'evaluate']);
  await assert.rejects(page.send('Emulation.setUserAgentOverride', {userAgent: 'Kettle/1'}), /--bot-ua/);
  await page.send('Page.navigate', {url: 'http://site.test/open'});
  assert.match(agents[0], /compatible; pagelens/);
  assert.ok(!proxy.heard.includes('http://site.test/private'));
};

exports.the_listing_leads_to_sockets_and_strangers_stay_out = async () => {
  const [server, web] = [await serve(), await site(PLAIN)];
  const get = async path => (await fetch(server.http + path)).json();
  for (const end of ['', '/']) {
    const version = await get(`/json/version${end}`);
    assert.match(version.Browser, /Chrome\/\d+/);
    assert.ok(version.webSocketDebuggerUrl.startsWith(server.ws));
    assert.deepEqual(await get(`/json${end}`), await get(`/json/list${end}`));
    assert.deepEqual((await get(`/json/protocol${end}`)).domains[0].commands.map(({name}) => name), ['getMap', 'act']);
  }
  const page = await raw((await get('/json'))[0].webSocketDebuggerUrl);
  await page.send('Page.enable');
  await page.send('Page.navigate', {url: web.url});
  assert.equal((await eventually(() => page.events.find(({method}) => method === 'Page.loadEventFired'))).sessionId, undefined);
  assert.match((await page.send('Pagelens.getMap')).map, /Plain/);
  page.send('Page.close');
  assert.match((await page.closed).why, /page has closed/);

  const [error] = await once(new WebSocket(server.ws, {origin: web.url}), 'error');
  assert.match(error.message, /403/);
};

exports.bad_frames_and_limits_get_errors = async () => {
  const client = await raw((await serve('--max-tabs', '3')).ws);
  for (const [id, frame, code] of [
    [undefined, 'not JSON', -32700],
    [undefined, '[1]', -32700],
    [undefined, '{"id": "1", "method": "Browser.getVersion"}', -32600],
    [undefined, Buffer.from('{}'), -32600],
    [-1, '{"id": -1}', -32600],
    [-2, '{"id": -2, "method": "Browser.getVersion", "params": []}', -32600],
    [-3, '{"id": -3, "method": "Kettle.boil"}', -32601],
    [-4, '{"id": -4, "method": "Pagelens.boil"}', -32601],
    [-5, '{"id": -5, "method": "Target.createTarget", "params": {"url": "no address"}}', -32602],
    [-6, '{"id": -6, "method": "Target.createTarget", "params": {"url": 5}}', -32602],
    [-7, '{"id": -7, "method": "Pagelens.getMap"}', -32000],
  ]) {
    assert.equal((await client.frame(id, frame)).error.code, code, String(frame));
  }

  const page = await client.page();
  const opened = await Promise.allSettled([1, 2, 3].map(() => client.send('Target.createTarget', {url: ''})));
  assert.deepEqual(opened.map(({status}) => status), ['fulfilled', 'rejected', 'rejected']);
  assert.match(opened[1].reason.message, /--max-tabs/);
  await page.evaluate('void (self.popup = open())');
  await eventually(() => page.evaluate('popup.closed'));
  assert.equal((await tabs(client)).length, 3);
};

exports.a_client_or_a_browser_that_fails_ends_alone = async () => {
  const server = await serve();
  const browsers = () => {
    const lines = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,args='], {encoding: 'utf8'}).split('\n');
    const own = lines.map(line => line.trim().split(/\s+/)).filter(([, parent]) => Number(parent) === server.pid);
    return own.filter(words => words.includes('--remote-debugging-pipe')).map(([pid]) => Number(pid));
  };
  const doomed = await raw(server.ws);
  await doomed.send('Browser.getVersion');
  const [its] = browsers();
  const steady = await (await raw(server.ws)).page();
  process.kill(its, 'SIGKILL');
  assert.match((await doomed.closed).why, /browser died/);

  const deaf = await raw(server.ws);
  const page = await deaf.page();
  await page.send('Runtime.enable');
  await page.send('Runtime.addBinding', {name: 'shout'});
  assert.equal(browsers().length, 2);
  deaf.socket.pause();
  page.evaluate('setInterval(text => shout(text), 20, "x".repeat(4e6))');
  await eventually(() => browsers().length === 1);
  assert.equal(await steady.evaluate('6 * 7'), 42);

  const mute = await raw((await serve('--session-idle', '1')).ws);
  mute.socket.pong = () => {};
  assert.match((await mute.closed).why, /--session-idle/);

  const stranded = await raw((await serve('--chrome', `${folder()}/missing`)).ws);
  await assert.rejects(stranded.send('Browser.getVersion'), /could not start Chromium/);
};

exports.certificates_are_checked = async () => {
  const certificate = name => `${__dirname}/../../../certificates/${name}`;
  const secure = async name => {
    const keys = {key: fs.readFileSync(certificate('server.key')), cert: fs.readFileSync(certificate(name))};
    const server = https.createServer(keys, (_, response) => response.end('Secure'));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return `https://127.0.0.1:${server.address().port}/`;
  };
  const page = await (await raw((await serve('--ca-cert', certificate('ca.pem'))).ws)).page(await secure('good.pem'));
  assert.equal(await page.evaluate('document.body.innerText'), 'Secure');
  assert.match((await page.send('Page.navigate', {url: await secure('foreign.pem')})).errorText, /ERR_CERT_AUTHORITY/);
  // The warning has no link that goes on regardless.
  await eventually(() => page.evaluate('document.readyState == "complete" && !!document.querySelector("#details-button")'));
  assert.equal(await page.evaluate('document.querySelector("#proceed-link")'), null);
};

exports.a_late_call_stops_no_load = async () => {
  let answer;
  const web = await site({'/': '<a href=/slow>Slow</a>', '/slow': (_, response) => (answer = response)});
  const page = await (await raw((await serve('--timeout', '8')).ws)).page(web.url);
  const {map} = await eventually(() => page.send('Pagelens.getMap').catch(() => null));
  await assert.rejects(page.send('Pagelens.act', {ref: refOf(map, 'link: Slow')}), /left to go on/);
  (await eventually(() => answer)).writeHead(200, {'content-type': 'text/html'}).end('<title>Came</title>');
  await eventually(async () => (await page.evaluate('document.title')) === 'Came');
};
