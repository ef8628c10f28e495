//! All that Lightpanda loads goes by the policy and the network's flags.

use super::{APP, LIGHTPANDA, html, map, run, serving, whole_map};
use crate::documents::server::{Server, response};
use crate::live::client::assert_has;
use crate::network::certificates::{certificate, secure};
use crate::program::pagelens_with;

const ROUTES: [&str; 10] =
    ["/script", "/module", "/fetch", "/xhr", "/frame", "/events", "/worker", "/popup", "/sheet", "/redirected"];

/// A page that tries each route to `target`, and stays empty so that it is waited for.
fn trying(target: &str, path: &str) -> Vec<u8> {
    match path {
        "/on" => response(302, &format!("text/html\nLocation: {target}/redirected"), ""),
        "/worker.js" => response(200, "text/javascript", format!("fetch('{target}/worker')")),
        "/leave" => html(format!("<script>location = '{target}/left'</script>")),
        _ => html(include_str!("../../../pages/engines/routes.html").replace("TARGET", target)),
    }
}

#[test]
fn no_route_reaches_a_denied_host_whatever_the_environment_says() {
    let listener = serving("");
    let target = listener.url("").replace("127.0.0.1", "localhost");
    let site = Server::start(move |path, _| trying(&target, path));
    let open = |path: &str, flags: &[&str]| {
        let variables = [("no_proxy", "*"), ("NO_PROXY", "*"), ("PAGELENS_LIGHTPANDA", &**LIGHTPANDA)];
        let url = site.url(path);
        pagelens_with(
            &variables,
            &[&["map", &url, "--engine=lightpanda", "--allow-local", "--timeout=120"], flags].concat(),
            b"",
        )
    };
    assert_has(&open("/", &["--deny-host=localhost"]).stdout, &["/script failed"]);
    for path in ["/on", "/leave"] {
        open(path, &["--deny-host=localhost"]).assert_fails(1, "refused by --deny-host");
    }
    assert!(ROUTES.iter().chain(&["/left"]).all(|route| listener.requests_for(route) == 0));

    // Each route is one that Lightpanda does take.
    open("/", &[]);
    assert_eq!(Vec::from_iter(ROUTES.iter().filter(|route| listener.requests_for(route) == 0)), [&""; 0]);
}

#[test]
fn a_web_socket_goes_by_the_guard_and_its_failure_is_told() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let address = format!("ws://localhost:{}/feed", listener.local_addr().unwrap().port());
    let site = serving(format!("<h1>Scores</h1><script>new WebSocket('{address}')</script>"));
    assert_has(&map("lightpanda", &site.url("/"), &["--deny-host=localhost"]).stdout, &[&format!("{address} failed")]);
    assert!(listener.accept().is_err());
    map("lightpanda", &site.url("/"), &[]);
    assert!(listener.accept().is_ok());
}

#[test]
fn a_public_page_goes_by_the_proxy_and_reaches_no_loopback() {
    let listener = serving("");
    let target = listener.url("");
    let proxy = Server::start(move |address, _| match address.trim_start_matches("http://site.test") {
        "/robots.txt" => response(200, "text/plain", "User-agent: *\nDisallow: /private"),
        "/to-private" => html("<script>location = '/private'</script>"),
        path => trying(&target, path),
    });
    for engine in ["lightpanda", "auto"] {
        let open = |url: &str| run(&["map", url, "--engine", engine, "--proxy", &proxy.url("")], "");
        open(&listener.url("/left")).assert_fails(1, "--allow-local");
        open("http://site.test/leave").assert_fails(1, "--allow-local");
        open("http://site.test/private").assert_fails(1, "robots.txt");
        open("http://site.test/to-private").assert_fails(1, "robots.txt");
    }
    run(&["map", "http://site.test/", "--engine=lightpanda", "--proxy", &proxy.url("")], "");
    assert_eq!(
        (proxy.requests_for("http://site.test/worker.js"), proxy.requests_for("http://site.test/private")),
        (1, 0)
    );
    assert!(ROUTES.iter().chain(&["/left"]).all(|route| listener.requests_for(route) == 0));
}

#[test]
fn no_file_is_read() {
    let file = tempfile::Builder::new().suffix(".js").tempfile().unwrap();
    std::fs::write(&file, "document.title = 'Leaked'").unwrap();
    let address = format!("file://{}", file.path().display());
    let page = format!(
        "{APP}<iframe src='{address}'></iframe><script src='{address}'></script><script>
        for (const url of ['{address}', '/on']) fetch(url).then(it => it.text()).then(text => root.append(text), () => {{}});
        location = '{address}'</script>"
    );
    let redirect = response(302, &format!("text/html\nLocation: {address}"), "");
    let site = Server::start(move |path, _| if path == "/on" { redirect.clone() } else { html(&page) });
    let shown = map("lightpanda", &site.url("/"), &[]).stdout;
    assert!(shown.contains("12.00") && !shown.contains("Leaked"), "{shown}");
    map("lightpanda", &address, &[]).assert_fails(1, "`file:` addresses are refused");
}

#[test]
fn scripts_come_only_from_servers_that_are_trusted() {
    let script = |chain| secure(chain, |_, _| response(200, "text/javascript", "document.write('<h1>Signed</h1>')"));
    for (chain, flags, is_trusted) in [
        (&["good"], &["--ca-cert", &*certificate("ca")][..], true),
        (&["good"], &[], false),
        (&["expired"], &["--ca-cert", &*certificate("ca")], false),
    ] {
        let site = serving(format!("<h1>Intranet</h1><script src={}></script>", script(chain).url("/app.js")));
        let shown = map("lightpanda", &site.url("/"), flags).stdout;
        assert_eq!((shown.contains("Signed"), shown.contains("/app.js failed")), (is_trusted, !is_trusted), "{shown}");
    }
}

#[test]
fn the_visitor_is_who_the_flags_say() {
    let site = serving(
        "<body><script>fetch('/api' + location.search);
        document.write(`<h1>${navigator.language} ${Intl.DateTimeFormat().resolvedOptions().timeZone}`)</script>",
    );
    let flags = ["--locale=de_DE", "--timezone=Asia/Tokyo", "--user-agent=Survey/2"];
    assert_has(&whole_map("lightpanda", &site.url("/?own"), &flags), &["de-DE Asia/Tokyo"]);
    whole_map("lightpanda", &site.url("/?bot"), &["--bot-ua"]);
    for path in ["/", "/api"] {
        assert_has(&site.heads_for(&format!("{path}?own"))[0], &["Survey/2", "de-DE"]);
        assert_has(&site.heads_for(&format!("{path}?bot"))[0], &["pagelens/"]);
    }
}

#[test]
fn a_flag_that_it_cannot_honour_is_refused_and_auto_passes_it_over() {
    let site = serving(APP);
    let secrets = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&secrets, "headers:\n  - hosts: [127.0.0.1]\n    name: X-Key\n    value: key-5150\n").unwrap();
    let secrets = format!("--secrets={}", secrets.path().display());
    for flag in ["--profile=logins", "--device=iPhone 15", "--consent=accept", "--user-agent=Mozilla/5.0", &secrets] {
        map("lightpanda", &site.url("/"), &[flag]).assert_fails(2, flag.split('=').next().unwrap());
    }
    assert_eq!(site.requests_for("/"), 0);
    assert_has(&whole_map("auto", &site.url("/"), &[&secrets]), &["Engine: chromium", "12.00"]);
    assert!(site.heads_for("/").iter().all(|head| head.contains("key-5150")));
    assert_has(&whole_map("auto", &serving("<h1>Hours</h1>").url("/"), &["--viewport=400x800"]), &["Engine: chromium"]);
}
