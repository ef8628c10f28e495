//! What `--cdp-url` takes.

use std::net::{IpAddr, Ipv4Addr};
use std::process::Command;
use std::sync::Arc;

use futures::future::BoxFuture;
use pagelens::{BrowserOptions, Resolver};
use serde_json::json;

use super::person::Person;
use super::relay::{Relay, response};
use super::{at, client};
use crate::live::client::{assert_has, assert_lacks};

#[derive(Debug)]
struct AllHere;

impl Resolver for AllHere {
    fn resolve<'a>(&'a self, _: &'a str) -> BoxFuture<'a, std::io::Result<Vec<IpAddr>>> {
        Box::pin(async { Ok(vec![Ipv4Addr::LOCALHOST.into()]) })
    }
}

/// With a key in a header, and every name at home.
fn keyed(address: &str) -> BrowserOptions {
    let mut options = BrowserOptions { cdp_headers: vec!["X-Api-Key:  otter77 ".parse().unwrap()], ..at(address) };
    options.net.resolver = Some(Arc::new(AllHere));
    options
}

#[track_caller]
fn assert_reached(options: BrowserOptions) {
    assert_has(&client(options).call("list_tabs", json!({})), &["URL: about:blank"]);
}

#[test]
fn a_bare_chromium_is_reached_by_a_name_that_it_would_refuse() {
    let person = Person::new();
    assert_reached(keyed(&format!("http://browser:{}", person.port)));
    assert_reached(keyed(&format!("http://browser:{}/json/version/", person.port)));
    assert_reached(keyed(&format!("http://browser:{}/json/list", person.port)));
    assert_reached(keyed(&format!("ws://browser:{}{}", person.port, person.path)));
}

#[test]
fn a_service_gets_its_name_its_path_and_its_keys_on_both_requests() {
    let person = Person::new();
    let decoy = Relay::to(0, |_| response("404 Not Found", ""));
    let inside = format!(r#"{{"webSocketDebuggerUrl": "ws://127.0.0.1:{}{}"}}"#, decoy.port, person.path);
    let service = Relay::to(person.port, move |head| {
        let needs = ["GET /team/7/", "?token=a%2Bb ", "Host: grid.test:", "X-Api-Key: otter77\r"];
        match head.contains("/json/version") {
            _ if !needs.iter().all(|need| head.contains(need)) => response("401 Unauthorized", ""),
            true => response("200 OK", &inside),
            false => Ok(head.replace("/team/7", "").replace("grid.test", "localhost")),
        }
    });
    assert_reached(keyed(&format!("http://grid.test:{}/team/7/?token=a%2Bb", service.port)));
    assert_eq!((service.heads().len(), decoy.heads().len()), (2, 0));

    let wrong = keyed(&format!("http://ann:heron5@grid.test:{}/team/7?token=badger3", service.port));
    assert_lacks(&format!("{:?}", wrong.cdp_headers), &["otter77"]);
    let refusal = client(wrong).refusal("list_tabs", json!({}));
    assert_has(&refusal, &["http://grid.test:", "401", "--cdp-header"]);
    assert_lacks(&refusal, &["heron5", "badger3", "otter77", "team"]);
}

#[test]
fn headers_go_to_no_other_server() {
    let person = Person::new();
    let other = Relay::to(person.port, Ok);
    let (port, socket) = (other.port, format!("ws://127.0.0.1:{}{}", other.port, person.path));
    let redirecting = Relay::to(0, move |head| {
        response(&format!("307 Go\r\nLocation: http://127.0.0.1:{port}{}", head.split(' ').nth(1).unwrap()), "")
    });
    let naming = Relay::to(0, move |head| match head.contains("/json/version") {
        true => response("200 OK", &json!({"webSocketDebuggerUrl": socket}).to_string()),
        false => response("404 Not Found", ""),
    });
    assert_reached(keyed(&format!("http://127.0.0.1:{}", redirecting.port)));
    assert_reached(keyed(&format!("ws://127.0.0.1:{}{}", redirecting.port, person.path)));
    assert_reached(keyed(&format!("http://127.0.0.1:{}", naming.port)));
    assert_has(&redirecting.heads().concat(), &["x-api-key: otter77"]);
    assert_eq!(other.handshakes(), 3);
    assert_lacks(&other.heads().concat(), &["otter77"]);
}

#[test]
#[cfg(feature = "http")]
fn a_secure_address_needs_a_certificate_that_is_trusted() {
    let person = Person::new();
    let service = Relay::by_tls(person.port, Ok);
    let socket = format!("wss://localhost:{}{}", service.port, person.path);
    assert_has(&client(keyed(&socket)).refusal("list_tabs", json!({})), &["certificate", "--ca-cert"]);
    assert_eq!(service.heads().len(), 0);
    for address in [socket, format!("https://localhost:{}", service.port)] {
        let mut options = keyed(&address);
        options.net.ca_certs = pagelens::CaCert::parse(include_bytes!("../../../certificates/ca.pem")).unwrap();
        assert_reached(options);
    }
    assert_eq!(service.handshakes(), 2);
}

#[test]
fn the_program_sends_each_header_and_prints_none() {
    let person = Person::new();
    let service = Relay::to(person.port, Ok);
    let address = format!("--cdp-url=http://127.0.0.1:{}", service.port);
    let run = |arguments: &[&str]| {
        let mut program = Command::new(env!("CARGO_BIN_EXE_pagelens"));
        let output = program.args(arguments).arg(&address).env("PAGELENS_LOG", "pagelens=trace").output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_lacks(&said, &["otter77"]);
        said
    };
    let headers = ["--cdp-header=Authorization: Bearer otter77", "--cdp-header=x-team:a, b"];
    assert_has(&run(&[&["doctor"], &headers[..]].concat()), &["attached by --cdp-url"]);
    assert_eq!(service.heads().len(), 2);
    service.heads().iter().for_each(|head| assert_has(head, &["authorization: bearer otter77\r", "x-team: a, b\r"]));
    assert_has(&run(&["doctor", "--cdp-header=Bearer otter77"]), &["--cdp-header", "'Name: value'"]);
    assert_has(&run(&["config", "cursor", headers[0]]), &["PAGELENS_CDP_HEADER"]);
}
