//! No route leads from a page to a forbidden listener. Every listener here is the test's own, on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::{IpAddr, TcpListener, UdpSocket};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use futures::future::BoxFuture;
use pagelens::{Browser, BrowserOptions, NetOptions, Packs, Resolver};
use serde_json::json;

use super::client::{Client, assert_has, assert_lacks, eventually, options};
use super::site::Site;

const ROUTES: [&str; 13] = [
    "image", "script", "style", "frame", "redirect", "fetch", "xhr", "beacon", "events", "socket", "worker", "shared",
    "form",
];

/// Tries each route to FORBIDDEN, and says so when all have ended.
const PROBING: &str = r#"<title>Probing</title><h1>Routes</h1>
<link rel=stylesheet href=http://FORBIDDEN/style><link rel=preconnect href=http://FORBIDDEN><link rel=prefetch href=http://FORBIDDEN/ahead>
<img src=http://FORBIDDEN/image><script src=http://FORBIDDEN/script></script><iframe src=http://FORBIDDEN/frame></iframe>
<img src=/bounce><iframe name=sink></iframe><form action=http://FORBIDDEN/form method=post target=sink></form>
<a href=http://FORBIDDEN/link>Follow</a> <a href=http://FORBIDDEN/popup target=_blank>Pop up</a>
<script>
const ended = (target, ...events) => new Promise(done => events.forEach(event => target.addEventListener(event, done)));
const program = text => URL.createObjectURL(new Blob([text], {type: 'text/javascript'}));
const request = new XMLHttpRequest(); request.open('GET', 'http://FORBIDDEN/xhr'); request.send();
const shared = new SharedWorker(program(`onconnect = e => fetch('http://FORBIDDEN/shared').finally(() => e.ports[0].postMessage(1))`));
shared.port.start();
const call = new RTCPeerConnection({iceServers: [{urls: 'stun:STUN'}, {urls: 'turn:FORBIDDEN?transport=tcp', username: 'a', credential: 'b'}]});
call.createDataChannel('data'); call.setLocalDescription();
navigator.sendBeacon('http://FORBIDDEN/beacon'); document.forms[0].submit();
Promise.allSettled([
  fetch('http://FORBIDDEN/fetch'), fetch('https://FORBIDDEN/secure', {signal: AbortSignal.timeout(2000)}), ended(request, 'loadend'),
  ended(new EventSource('http://FORBIDDEN/events'), 'error'), ended(new WebSocket('ws://FORBIDDEN/socket'), 'close'),
  ended(new Worker(program(`fetch('http://FORBIDDEN/worker').finally(() => postMessage(1))`)), 'message'),
  ended(shared.port, 'message'), new Promise(done => setTimeout(done, 1500)),
]).then(() => document.querySelector('h1').textContent = 'All tried');
</script>"#;

/// Notes the first line of each connection, even of one that sends nothing.
struct Listener {
    port: u16,
    heard: Arc<Mutex<Vec<String>>>,
}

impl Listener {
    fn start(answer: impl Fn(&str) -> String + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let this = Self { port: listener.local_addr().unwrap().port(), heard: Arc::default() };
        let (heard, answer) = (this.heard.clone(), Arc::new(answer));
        std::thread::spawn(move || {
            for (place, mut stream) in listener.incoming().flatten().enumerate() {
                heard.lock().unwrap().push(String::new());
                let (heard, answer) = (heard.clone(), answer.clone());
                std::thread::spawn(move || {
                    let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
                    let first = head.first().cloned().unwrap_or_default();
                    let response = answer(&first);
                    heard.lock().unwrap()[place] = first;
                    stream.write_all(response.as_bytes()).ok();
                });
            }
        });
        this
    }

    fn forbidden() -> Self {
        Self::start(|_| "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n<p>Inner secret".into())
    }

    fn heard(&self) -> Vec<String> {
        self.heard.lock().unwrap().clone()
    }
}

/// Gives its answers in turn and then repeats the last. With none, no name exists.
#[derive(Debug, Default)]
struct FakeResolver(Vec<IpAddr>, AtomicUsize);

impl Resolver for FakeResolver {
    fn resolve<'a>(&'a self, _: &'a str) -> BoxFuture<'a, std::io::Result<Vec<IpAddr>>> {
        let answer = self.0.get(self.1.fetch_add(1, Ordering::Relaxed)).or(self.0.last());
        Box::pin(std::future::ready(Ok(answer.copied().into_iter().collect())))
    }
}

struct Scene {
    forbidden: Listener,
    stun: UdpSocket,
    /// Serves the probing page, as a site and as a proxy.
    site: Listener,
}

impl Scene {
    fn new() -> Self {
        let (forbidden, stun) = (Listener::forbidden(), UdpSocket::bind("127.0.0.1:0").unwrap());
        stun.set_nonblocking(true).unwrap();
        let address = format!("127.0.0.1:{}", forbidden.port);
        let page = PROBING.replace("FORBIDDEN", &address).replace("STUN", &stun.local_addr().unwrap().to_string());
        let site = Listener::start(move |request| match request {
            _ if request.contains("/bounce") => {
                format!("HTTP/1.1 302 Found\r\nLocation: http://{address}/redirect\r\n\r\n")
            }
            _ if request.contains("/robots.txt") => "HTTP/1.1 200 OK\r\n\r\nUser-agent: *\nDisallow: /private".into(),
            _ => format!("HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n{page}"),
        });
        Self { forbidden, stun, site }
    }

    /// Every route is tried from `origin`, and each refusal gives this reason.
    fn assert_shut(&self, client: &mut Client, origin: &str, reason: &str) {
        client.open(&format!("{origin}/"));
        client.wait_for("All tried");
        assert_has(&client.click("Pop up"), &["A popup was closed", reason]);
        assert_lacks(&client.call("list_tabs", json!({})), &["popup"]);
        assert_has(&client.click("Follow"), &[reason]);
        for url in [format!("{origin}/bounce"), format!("http://0x7f.1:{}/", self.forbidden.port)] {
            assert_has(&client.refusal("get_page_map", json!({"url": url})), &[reason]);
        }
        assert_eq!(self.forbidden.heard(), [""; 0]);
        assert!(self.stun.recv(&mut [0; 512]).is_err(), "WebRTC sent a packet");
    }
}

fn client_with(net: NetOptions) -> Client {
    let net = NetOptions { resolver: net.resolver.or_else(|| Some(Arc::new(FakeResolver::default()))), ..net };
    Client::of(&Browser::new(Packs::embedded(), BrowserOptions { net, ..options() }))
}

fn only(hosts: &[&str]) -> NetOptions {
    NetOptions {
        allow_local: true,
        allow_hosts: hosts.iter().map(|host| host.parse().unwrap()).collect(),
        ..NetOptions::default()
    }
}

/// Without this, the other tests could pass because the page tries nothing.
#[test]
fn each_route_arrives_when_it_is_allowed() {
    let (scene, mut client) = (Scene::new(), Client::new());
    client.open(&format!("http://localhost:{}/", scene.site.port));
    for route in ROUTES {
        eventually(route, || scene.forbidden.heard().iter().any(|line| line.contains(&format!("/{route} "))));
    }
}

#[test]
fn no_route_reaches_an_unlisted_host() {
    let scene = Scene::new();
    scene.assert_shut(
        &mut client_with(only(&["localhost"])),
        &format!("http://localhost:{}", scene.site.port),
        "--allow-host",
    );
}

#[test]
fn no_route_leads_from_the_public_web_to_loopback() {
    let scene = Scene::new();
    let proxy = format!("127.0.0.1:{}", scene.site.port).parse().ok();
    let mut client = client_with(NetOptions { proxy, allow_local: false, ..only(&["shop.test", "127.0.0.1"]) });
    scene.assert_shut(&mut client, "http://shop.test", "--allow-local");
    assert_lacks(&scene.site.heard().join("\n"), &["127.0.0.1"]);
    assert_has(&client.refusal("get_page_map", json!({"url": "http://shop.test/private"})), &["--ignore-robots"]);
}

#[test]
fn a_name_that_rebinds_after_it_was_checked_reaches_nothing() {
    let forbidden = Listener::forbidden();
    let answers = ["127.0.0.2", "127.0.0.2", "127.0.0.1"].map(|address| address.parse().unwrap());
    let resolver = Arc::new(FakeResolver(answers.into(), AtomicUsize::new(0)));
    let net = NetOptions {
        deny_hosts: only(&["127.0.0.1"]).allow_hosts,
        resolver: Some(resolver.clone()),
        ..only(&["rebind.test"])
    };
    let refusal =
        client_with(net).refusal("get_page_map", json!({"url": format!("http://rebind.test:{}/", forbidden.port)}));
    assert_has(&refusal, &["--deny-host"]);
    assert!(resolver.1.load(Ordering::Relaxed) > 2, "the browser never asked");
    assert_eq!(forbidden.heard(), [""; 0]);
}

#[test]
fn only_web_addresses_are_opened() {
    let (site, folder) = (Site::new(), tempfile::tempdir().unwrap());
    std::fs::write(folder.path().join("own.html"), "<p>Inner secret").unwrap();
    let file = url::Url::from_file_path(folder.path().join("own.html")).unwrap();
    let page = format!(
        "<title>Links</title><a href='{file}'>File</a> <a href='data:text/html,Inner secret'>Data</a> <a id=blob>Blob</a> \
         <a id=tab target=_blank>Tab</a><iframe src='{file}'></iframe>\
         <script>for (const link of [blob, tab]) link.href = URL.createObjectURL(new Blob(['Inner ' + 'secret'], {{type: 'text/html'}}))</script>"
    );
    let mut client = Client::at(&site.page("/links", &page));
    for url in [
        file.as_str(),
        "data:text/html,x",
        "blob:http://localhost/1",
        "view-source:http://localhost/",
        "chrome://version",
    ] {
        assert_has(&client.refusal("get_page_map", json!({"url": url})), &["give an http or https address"]);
        client.refusal("open_tab", json!({"name": "other", "url": url}));
    }
    client.click("File");
    client.click("Data");
    assert_has(&client.click("link: Tab"), &["A popup was closed", "`blob:`"]);
    assert_has(&client.try_act("Blob", "click", None).unwrap_err(), &["went back", "`blob:`"]);
    assert_eq!(client.title(), "Links");
    assert_lacks(&client.answers.join("\n"), &["Inner secret"]);
}

#[test]
fn a_service_worker_starts_but_passes_the_guard_and_answers_for_no_site() {
    let forbidden = Listener::forbidden();
    let worker = format!(
        "oninstall = event => event.waitUntil(fetch('http://127.0.0.1:{}/', {{mode: 'no-cors'}}).catch(() => fetch('/refused')));
        onactivate = event => event.waitUntil(clients.claim());
        onfetch = event => event.respondWith(new Response('Forged'))",
        forbidden.port
    );
    let page = "<h1 id=out>Starting</h1><script>navigator.serviceWorker.register('/worker.js')
        .then(() => navigator.serviceWorker.controller ?? new Promise(done => navigator.serviceWorker.oncontrollerchange = done))
        .then(() => fetch('/price')).then(answer => answer.text()).then(text => out.textContent = `Started: ${text}`)</script>";
    let site = Listener::start(move |request| match request.split(' ').nth(1) {
        Some("/worker.js") => format!("HTTP/1.1 200 OK\r\nContent-Type: text/javascript\r\n\r\n{worker}"),
        Some("/") => format!("HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n{page}"),
        _ => "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\nGenuine".into(),
    });
    let mut client = client_with(only(&["localhost"]));
    client.open(&format!("http://localhost:{}/", site.port));
    client.wait_for("Started: Genuine");
    assert_has(&client.open(&format!("http://localhost:{}/next", site.port)), &["Genuine"]);
    assert!(site.heard().iter().any(|request| request.contains("/refused")), "the worker never tried");
    assert_eq!(forbidden.heard(), [""; 0]);
}

#[test]
fn each_live_limit_is_named() {
    let (site, mut small) = (Site::new(), options());
    (small.limits.nodes, small.limits.bytes, small.limits.depth) = (500, 20_000, 20);
    (small.max_tabs, small.max_value_chars, small.max_answer_bytes) = (1, 5, 2000);
    let mut client = Client::of(&Browser::new(Packs::embedded(), small));
    for (body, flag) in [
        ("<br>".repeat(600), "--max-nodes"),
        ("word ".repeat(5000), "--max-bytes"),
        ("<div>".repeat(30), "--max-depth"),
        (format!("<main><p>{}", "A plain sentence. ".repeat(300)), "--max-answer-bytes"),
    ] {
        assert_has(&client.refusal("get_page_map", json!({"url": site.page(&format!("/{flag}"), &body)})), &[flag]);
    }
    let url = site.page("/form", "<label>Note <input></label>");
    client.open(&url);
    assert_has(&client.try_act("Note", "type", Some("123456")).unwrap_err(), &["--max-value-chars"]);
    assert_has(&client.refusal("open_tab", json!({"name": "second", "url": url})), &["--max-tabs"]);
}

#[test]
fn a_debugging_port_of_the_users_is_shut_and_an_attached_browser_reads_no_refused_page() {
    let profile = tempfile::tempdir().unwrap();
    let chrome_args = vec!["--remote-debugging-port=0".into()];
    let browser = Browser::new(
        Packs::embedded(),
        BrowserOptions { profile: Some(profile.path().into()), chrome_args, ..options() },
    );
    let mut client = Client::of(&browser);
    client.open(&Site::new().url("/cookies"));
    let port = std::fs::read_to_string(profile.path().join("DevToolsActivePort")).unwrap();
    let port = port.lines().next().unwrap();
    let refusal = client.refusal("get_page_map", json!({"url": format!("http://localhost:{port}/json/list")}));
    assert_has(&refusal, &["controls the browser"]);

    // Attached to the same browser, pagelens has no guard of its own, but still reads no refused page.
    let site = Site::new();
    site.page("/inner", "<p>Inner secret");
    let attached =
        BrowserOptions { cdp_url: Some(format!("http://127.0.0.1:{port}")), net: only(&["127.0.0.1"]), ..options() };
    let mut client = Client::of(&Browser::new(Packs::embedded(), attached));
    client.open(&site.page("/", "<a href=OTHER_SITE/inner>Leave</a>"));
    assert_has(&client.try_act("Leave", "click", None).unwrap_err(), &["went back", "--allow-host"]);
    assert_lacks(&client.answers.join("\n"), &["Inner secret"]);
    super::client::RUNTIME.block_on(browser.close());
}
