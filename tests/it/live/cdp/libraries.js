// The published clients, unchanged, with their own calls and ours mixed.

const assert = require('node:assert/strict');
const fs = require('node:fs');
const {chromium} = require('playwright-core');
const puppeteer = require('puppeteer-core');
const {PATIENCE, eventually, folder, refOf, serve, site} = require('./harness.js');

const SHOP = {
  '/': `<title>Kiln</title><meta property=og:title content="Kiln shop"><main><h1>Order a teapot</h1>
    <label>Name <input id=who></label> <label>Password <input id=word type=password></label>
    <button id=order onclick="fetch('/price').then(r => r.text()).then(p => out.textContent = who.value + ' pays ' + p)">Order</button>
    <button onclick="out.textContent = confirm('Sure?') ? 'Emptied' : 'Kept'">Empty</button>
    <button onclick="alert('Noted'); out.textContent = 'After the alert'">Note</button>
    <button disabled>Refund</button> <a href=/terms target=_blank>Terms</a> <a href=/sheet.csv>Sheet</a>
    <input type=file id=photo aria-label=Photo> <p id=out></p> <iframe src=OTHER_SITE/frame></iframe></main>`,
  '/frame': `<button onclick="this.textContent = 'Wrapped'">Gift wrap</button>`,
  '/terms': '<title>Terms</title><h1>Terms of sale</h1><button>Agree</button>',
  '/price': (_, response) => response.end('42'),
  '/worker.js': (_, response) => response.writeHead(200, {'content-type': 'text/javascript'}).end('postMessage(self.name)'),
  '/sheet.csv': (_, response) => response.writeHead(200, {'content-disposition': 'attachment'}).end('pot,42'),
};

const map = async (session, params) => (await session.send('Pagelens.getMap', params)).map;
const act = async (session, params) => (await session.send('Pagelens.act', params)).text;
const connect = options => puppeteer.connect({protocolTimeout: PATIENCE, ...options});
const startWorker = () => new Promise(done => (self.kept = new Worker('/worker.js', {name: 'busy'})).onmessage = ({data}) => done(data));

/** Orders through our methods. The client answers `/price` itself, and has its own viewport. */
async function order(page, session, shop) {
  const text = await map(session);
  assert.match(text, /Order a teapot/);
  await act(session, {ref: refOf(text, 'textbox: Name'), action: 'type', value: 'Ada'});
  assert.equal(await page.evaluate(() => who.value), 'Ada');
  assert.match(await act(session, {ref: refOf(text, 'button: Order')}), /Ada pays 7/);
  assert.ok(!shop.heard.includes('/price'));
  assert.match(await act(session, {ref: refOf(text, 'Gift wrap')}), /Wrapped/);
  assert.equal(await page.frames()[1].evaluate(() => document.body.innerText), 'Wrapped');
  assert.deepEqual(await page.evaluate(() => [innerWidth, innerHeight]), [900, 700]);
  assert.equal(await page.evaluate(startWorker), 'busy');
  await eventually(() => page.workers().length === 1);

  const asked = [];
  page.on('dialog', dialog => asked.push(dialog.message()) && dialog.accept());
  assert.match(await act(session, {ref: refOf(text, 'button: Empty')}), /Emptied/);
  assert.match(await act(session, {ref: refOf(text, 'button: Note')}), /Noted[^]*After the alert/);
  assert.deepEqual(asked, ['Sure?', 'Noted']);

  const opened = new Promise(done => page.once('popup', done));
  assert.equal((await session.send('Pagelens.act', {ref: refOf(text, 'link: Terms')})).popups.length, 1);
  const popup = await opened;
  await eventually(async () => (await popup.title()) === 'Terms');
  // The page is behind its popup now, and its refs still hold.
  await act(session, {ref: refOf(text, 'textbox: Name'), action: 'type', value: 'Grace'});
  assert.match(await act(session, {ref: refOf(text, 'button: Order')}), /Grace pays 7/);
  await popup.close();

  const {som} = await session.send('Plasmate.getSom');
  assert.equal(som.title, 'Kiln');
  assert.ok(som.meta.element_count > 8);
  await assert.rejects(act(session, {ref: 9999}), /never given out/);
  assert.equal(Buffer.from(await page.screenshot()).toString('latin1', 1, 4), 'PNG');
  assert.equal(Buffer.from(await page.pdf()).toString('latin1', 0, 4), '%PDF');
}

exports.puppeteer_finishes_a_task = async () => {
  const [server, shop] = [await serve(), await site(SHOP)];
  const browser = await connect({browserWSEndpoint: server.ws});
  const page = await browser.newPage();
  await page.setViewport({width: 900, height: 700});
  await page.setUserAgent('Kettle/1');
  await page.setRequestInterception(true);
  page.on('request', request => (request.url().endsWith('/price') ? request.respond({body: '7'}) : request.continue()));
  await page.goto(shop.url, {timeout: PATIENCE});
  assert.equal(await page.title(), 'Kiln');
  assert.match(await page.content(), /Order a teapot/);
  await order(page, await page.createCDPSession(), shop);
  assert.equal(await page.evaluate(() => navigator.userAgent), 'Kettle/1');
  assert.equal(await page.evaluate(half => half + '\udf82', '\ud83c'), '🎂');
  assert.equal(await page.evaluate(() => '🎂'[0]), '\ud83c');

  await browser.setCookie({name: 'pot', value: 'tea', domain: '127.0.0.1'});
  assert.equal(await page.evaluate(() => document.cookie), 'pot=tea');
  const apart = await browser.createBrowserContext();
  assert.deepEqual(await apart.cookies(), []);
  const written = await apart.newPage();
  await written.goto('data:text/html,<button>Mine</button>');
  assert.match(await map(await written.createCDPSession()), /button: Mine/);
  assert.match(written.url(), /^data:/);
  await apart.close();
  await page.close();
  await browser.close();

  for (const options of [{browserURL: server.http}, {browserWSEndpoint: `${server.ws}/devtools/browser/plasmate`}]) {
    const next = await connect(options);
    assert.deepEqual((await next.pages()).map(page => page.url()), ['about:blank']);
    await next.disconnect();
  }
};

exports.playwright_finishes_a_task = async () => {
  const [server, shop] = [await serve(), await site(SHOP)];
  for (const [address, isOwnContext] of [[server.http, false], [server.ws, true]]) {
    const browser = await chromium.connectOverCDP(address, {timeout: PATIENCE});
    const context = isOwnContext ? await browser.newContext({locale: 'de-DE', timezoneId: 'Asia/Tokyo'}) : browser.contexts()[0];
    context.setDefaultTimeout(PATIENCE);
    const page = await context.newPage();
    await page.setViewportSize({width: 900, height: 700});
    await page.route('**/price', route => route.fulfill({body: '7'}));
    await context.addCookies([{name: 'pot', value: 'tea', url: shop.url}]);
    await page.goto(shop.url);
    const session = await context.newCDPSession(page);
    await page.getByLabel('Password').fill('otter-4417-heron');
    assert.doesNotMatch(JSON.stringify([await map(session), await session.send('Plasmate.getSom')]), /otter/);
    await order(page, session, shop);
    assert.equal(await page.evaluate(() => document.cookie), 'pot=tea');
    if (isOwnContext) {
      const seen = await page.evaluate(() => [navigator.language, Intl.DateTimeFormat().resolvedOptions().timeZone]);
      assert.deepEqual(seen, ['de-DE', 'Asia/Tokyo']);
    }
    await page.close();
    await browser.close();
  }
};

exports.the_readers_give_each_format = async () => {
  const [server, shop] = [await serve(), await site(SHOP)];
  const page = await (await connect({browserWSEndpoint: server.ws})).newPage();
  await page.goto(shop.url, {timeout: PATIENCE});
  const [session, second] = [await page.createCDPSession(), await page.createCDPSession()];
  const [text, url] = [await map(session), `${shop.url}/`];
  assert.ok((await map(second, {budget: 60, task: 'Form'})).length < text.length);
  const json = await map(second, {format: 'JSON'});
  assert.equal(json.title, 'Kiln');
  assert.match(await map(session, {format: 'markdown'}), /# Order a teapot/);
  assert.equal((await map(session, {format: 'som'})).title, 'Kiln');
  for (const [params, why] of [[{format: 'pdf'}, /one of text, json/], [{budget: 3}, /at least/], [{url}, /`url` is none of/]]) {
    await assert.rejects(map(session, params), why);
  }

  const read = (name, params) => session.send(`Plasmate.${name}`, params);
  assert.match((await read('getMarkdown')).markdown, /# Order a teapot/);
  assert.match((await read('getText')).text, /^Order a teapot/);
  assert.deepEqual(await read('getLinks'), {links: [`${url}terms`, `${url}sheet.csv`], count: 2, url});
  assert.match(JSON.stringify((await read('getStructuredData')).structured_data), /Kiln shop/);
  assert.deepEqual(await read('listPlugins'), {plugins: [], count: 0});
  assert.equal((await read('getSom', {selector: 'link'})).som.meta.element_count, 2);
  const all = await read('getInteractiveElements');
  assert.ok(all.count === all.elements.length && all.count > 8);
  const buttons = await read('getInteractiveElements', {role: 'button', enabledOnly: true, offset: 1, limit: 2});
  assert.deepEqual(buttons.elements.map(element => element.text), ['Empty', 'Note']);
  assert.equal((await read('getInteractiveElements', {label: 'refund'})).elements[0].enabled, false);

  // A ref from one session of a page holds on another, and a SOM's id does as well.
  const [field] = (await read('getInteractiveElements', {label: 'Name', exact: true})).elements;
  await act(second, {ref: field.id, action: 'type', value: 'Ada'});
  assert.match(await act(second, {ref: refOf(text, 'button: Order')}), /Ada pays 42/);

  // A dialog that the script leaves open has refs.
  const dialog = await act(session, {ref: refOf(text, 'button: Empty')});
  assert.match(await act(session, {ref: refOf(dialog, 'Cancel')}), /Kept/);
  const alert = await act(session, {ref: refOf(text, 'button: Note')});
  assert.doesNotMatch(alert, /accepted/);
  assert.match(await act(session, {ref: refOf(alert, 'OK')}), /After the alert/);

  await page.goto(`${shop.url}/terms`);
  await assert.rejects(act(session, {ref: refOf(text, 'button: Order')}), /another page/);
  assert.match(await map(session), /button: Agree/);
};

exports.files_stay_in_the_servers_folders = async () => {
  const [uploads, downloads, elsewhere] = [folder(), folder(), folder()];
  fs.writeFileSync(`${uploads}/pot.txt`, 'a pot');
  fs.writeFileSync(`${elsewhere}/diary.txt`, 'private');
  const endless = (_, response) => response.writeHead(200, {'content-disposition': 'attachment'}).write('x'.repeat(50_000));
  const pdf = (_, response) => response.writeHead(200, {'content-type': 'application/pdf'}).end('%PDF-1.4');
  const shop = await site({...SHOP, '/endless.bin': endless, '/paper.pdf': pdf});
  const server = await serve('--upload-dir', uploads, '--download-dir', downloads, '--max-download-bytes', '1000');
  const saved = () => fs.readdirSync(downloads).filter(name => /\.(csv|pdf)$/.test(name)).length;

  const browser = await connect({browserWSEndpoint: server.ws, downloadBehavior: {policy: 'allow', downloadPath: elsewhere}});
  const page = await browser.newPage();
  await page.goto(shop.url, {timeout: PATIENCE});
  const [input, session] = [await page.$('#photo'), await page.createCDPSession()];
  await assert.rejects(input.uploadFile(`${elsewhere}/diary.txt`), /no file under --upload-dir/);
  await input.uploadFile(`${uploads}/pot.txt`);
  assert.equal(await page.evaluate(() => photo.files[0].text()), 'a pot');
  for (const method of ['Page.setDownloadBehavior', 'Browser.setDownloadBehavior']) {
    await assert.rejects(session.send(method, {behavior: 'allow', downloadPath: elsewhere}), /--download-dir/);
    await session.send(method, {behavior: 'allow', downloadPath: downloads});
  }
  await session.detach();
  await page.click('a[href$=csv]');
  await eventually(() => saved() === 1);
  assert.equal(fs.readFileSync(`${downloads}/sheet.csv`, 'utf8'), 'pot,42');
  await page.evaluate(() => void (location = '/paper.pdf'));
  await eventually(() => saved() === 2);
  assert.ok(!browser.targets().some(target => target.url().startsWith('chrome')));

  const context = await (await chromium.connectOverCDP(server.ws, {timeout: PATIENCE})).newContext();
  context.setDefaultTimeout(PATIENCE);
  const other = await context.newPage();
  await other.goto(shop.url);
  const download = async path => (await Promise.all([other.waitForEvent('download'), other.evaluate(to => void (location = to), path)]))[0];
  assert.equal(await (await download('/sheet.csv')).failure(), null);
  await eventually(() => saved() === 3);
  assert.equal(await (await download('/endless.bin')).failure(), 'canceled');
  assert.deepEqual(fs.readdirSync(elsewhere), ['diary.txt']);
};

exports.a_page_that_was_read_stays_the_scripts = async () => {
  const shop = await site({
    ...SHOP,
    '/early': '<script>self.seen = [self.planted, innerWidth]</script><iframe src=OTHER_SITE/inner></iframe>',
    '/inner': '<script>self.seen = [self.planted]</script>',
    '/notes.md': (_, response) => response.writeHead(200, {'content-type': 'text/markdown'}).end('# Notes'),
    '/stalling': '<button onclick="location = `/never`">Stall</button>',
    '/never': () => {},
  });
  const browser = await chromium.connectOverCDP((await serve()).ws, {timeout: PATIENCE});
  const context = await browser.newContext({viewport: {width: 900, height: 700}});
  context.setDefaultTimeout(PATIENCE);
  await context.addInitScript('self.planted = true');
  const page = await context.newPage();
  await page.goto(shop.url);
  const session = await context.newCDPSession(page);
  await map(session);

  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.click('#photo')]);
  await chooser.setFiles({name: 'pot.txt', mimeType: 'text/plain', buffer: Buffer.from('a pot')});
  assert.equal(await page.evaluate(() => photo.files[0].text()), 'a pot');
  // With no handler, Playwright dismisses it.
  assert.match(await act(session, {ref: refOf(await map(session), 'button: Empty')}), /Kept/);

  // New documents, frames and popups still wait until the script has set them up.
  const [popup] = await Promise.all([page.waitForEvent('popup'), page.evaluate(() => void open('/early'))]);
  await popup.waitForLoadState();
  await page.goto(`${shop.url}/early`);
  for (const own of [page, popup]) {
    assert.deepEqual(await own.evaluate('seen'), [true, 900]);
    assert.deepEqual(await own.frames()[1].evaluate('seen'), [true]);
  }
  assert.equal(await (await page.goto(`${shop.url}/notes.md`)).text(), '# Notes');
  assert.equal(await page.evaluate(() => document.body.innerText), '# Notes');
  assert.equal(shop.heard.filter(path => path === '/notes.md').length, 1);

  // To close a page ends a call that works in it, and no other page's.
  await page.goto(`${shop.url}/stalling`);
  const stalled = assert.rejects(act(session, {ref: refOf(await map(session), 'Stall')}), /closed/);
  await eventually(() => shop.heard.includes('/never'));
  await popup.goto(`${shop.url}/terms`);
  assert.match(await map(await context.newCDPSession(popup)), /button: Agree/);
  await page.close();
  await stalled;
  assert.equal(await popup.title(), 'Terms');
};
