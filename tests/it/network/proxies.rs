//! The proxies that the environment names.

use crate::documents::server::{Server, response};
use crate::live::client::assert_has;
use crate::program::pagelens_with;

fn web() -> Server {
    Server::start(|target, _| match target {
        "http://site.test/robots.txt" => response(200, "text/plain", "User-agent: *\nDisallow: /private"),
        "site.test:443" => response(403, "text/plain", ""),
        _ => response(200, "text/html", "<title>Shop</title><p>Arrived"),
    })
}

#[test]
fn pages_and_robots_go_through_the_proxy_with_either_engine() {
    for (variable, engine) in [("http_proxy", &["--no-browser"][..]), ("ALL_PROXY", &[])] {
        let proxy = web();
        let arguments = [&["map", "http://site.test/open", "--allow-host", "site.test"], engine].concat();
        assert_has(&pagelens_with(&[(variable, &proxy.url(""))], &arguments, b"").stdout, &["Arrived"]);
        assert_eq!(["robots.txt", "open"].map(|path| proxy.requests_for(&format!("http://site.test/{path}"))), [1, 1]);
    }
}

#[test]
fn https_is_tunnelled_and_a_failure_names_the_variables() {
    let proxy = web();
    let arguments = ["map", "https://site.test/", "--no-browser", "--ignore-robots"];
    pagelens_with(&[("HTTPS_PROXY", &proxy.url(""))], &arguments, b"").assert_fails(1, "HTTPS_PROXY");
    assert_eq!(proxy.requests_for("site.test:443"), 1);
}

#[test]
fn loopback_stays_direct() {
    let (proxy, site) = (web(), web());
    let arguments = ["map", &site.url("/"), "--no-browser", "--allow-local"];
    assert_has(&pagelens_with(&[("ALL_PROXY", &proxy.url(""))], &arguments, b"").stdout, &["Arrived"]);
    assert_eq!((site.requests_for("/"), proxy.requests_for(&site.url("/"))), (1, 0));
}
