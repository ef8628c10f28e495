//! `--ca-cert` adds an authority and waives no check, in Chromium and without it.

use std::sync::Arc;

use pagelens::{Browser, CaCert, Packs};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use serde_json::json;

use crate::documents::server::{Server, response};
use crate::live::client::{Client, RUNTIME, assert_has, options};
use crate::program::{Ran, pagelens};

/// Each server by the chain that it sends, with Chromium's reason to refuse it.
const SERVERS: [(&[&str], Option<&str>); 9] = [
    (&["good"], None),
    (&["good", "ca"], None),
    (&["self"], None),
    (&["expired"], Some("ERR_CERT_DATE_INVALID")),
    (&["self-expired"], Some("ERR_CERT_DATE_INVALID")),
    (&["misnamed", "ca"], Some("ERR_CERT_COMMON_NAME_INVALID")),
    (&["self-misnamed"], Some("ERR_CERT_COMMON_NAME_INVALID")),
    (&["foreign", "other"], Some("ERR_CERT_AUTHORITY_INVALID")),
    (&["foreign", "ca"], Some("ERR_CERT_AUTHORITY_INVALID")),
];
const TRUSTED: [&str; 4] = ["ca", "self", "self-expired", "self-misnamed"];

pub fn certificate(name: &str) -> String {
    format!("tests/certificates/{name}.pem")
}

/// An https server that sends this chain.
pub fn secure(chain: &[&str], answer: impl Fn(&str, &str) -> Vec<u8> + Send + Sync + 'static) -> Server {
    let chain = chain.iter().map(|name| CertificateDer::from_pem_file(certificate(name)).unwrap()).collect();
    let key = PrivateKeyDer::from_pem_file("tests/certificates/server.key").unwrap();
    #[expect(deprecated, reason = "the program's own provider")]
    let builder = ServerConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
    let builder = builder.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
    let config = Arc::new(builder.with_single_cert(chain, key).unwrap());
    Server::over(
        "https",
        move |stream| StreamOwned::new(ServerConnection::new(config.clone()).unwrap(), stream),
        answer,
    )
}

fn intranet(chain: &[&str]) -> Server {
    secure(chain, |_, _| response(200, "text/html", "<title>Intranet</title><p>Hello"))
}

fn map(server: &Server, flags: &[&str]) -> Ran {
    pagelens(&[&["map", &server.url("/"), "--allow-local", "--timeout", "120"], flags].concat(), b"")
}

#[test]
fn chromium_checks_each_chain_against_the_authority() {
    let mut options = options();
    options.net.ca_certs = TRUSTED.iter().flat_map(|name| CaCert::load(certificate(name).as_ref()).unwrap()).collect();
    let browser = Browser::new(Packs::embedded(), options);
    let mut client = Client::of(&browser);
    for (chain, fault) in SERVERS {
        let (server, url) = (intranet(chain), |server: &Server| json!({"url": server.url("/")}));
        match fault {
            None => assert_has(&client.call("get_page_map", url(&server)), &["Intranet"]),
            Some(fault) => assert_has(&client.refusal("get_page_map", url(&server)), &[fault, "--ca-cert"]),
        }
        assert_eq!(server.requests_for("/"), usize::from(fault.is_none()), "{chain:?}");
    }
    let link = format!("<a href={}>Onward</a>", intranet(&["foreign"]).url("/"));
    client.open(&Server::start(move |_, _| response(200, "text/html", &link)).url("/"));
    assert_has(&client.click("Onward"), &["ERR_CERT_AUTHORITY_INVALID", "--ca-cert"]);
    RUNTIME.block_on(browser.close());
}

#[test]
fn a_plain_fetch_checks_them_alike() {
    let flags = TRUSTED.map(|name| format!("--ca-cert={}", certificate(name)));
    let flags: Vec<_> = flags.iter().map(String::as_str).chain(["--no-browser"]).collect();
    for (chain, fault) in SERVERS {
        let ran = map(&intranet(chain), &flags);
        match fault {
            None => assert!(ran.stdout.contains("Intranet"), "{chain:?}: {}", ran.stderr),
            Some(_) => ran.assert_fails(1, "--ca-cert"),
        }
    }
    for chain in [["good"], ["self"]] {
        map(&intranet(&chain), &["--no-browser"]).assert_fails(1, "--ca-cert");
    }
}

#[test]
fn a_file_of_certificates_opens_however_it_was_saved() {
    let [ca, other] = ["ca", "other"].map(|name| std::fs::read_to_string(certificate(name)).unwrap());
    let wanted = CaCert::parse(ca.as_bytes()).unwrap();
    let der = CertificateDer::from_pem_slice(ca.as_bytes()).unwrap().to_vec();
    let wide = format!("\u{feff}{ca}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [der, wide, format!("\u{feff}{}", ca.replace('\n', "\r\n  ")).into_bytes()] {
        assert_eq!(CaCert::parse(&bytes).unwrap(), wanted);
    }
    assert_eq!(CaCert::parse(format!("# Ours\n{other}\nsubject=x\n{ca}").as_bytes()).unwrap()[1..], wanted);
    assert_has(&CaCert::parse(format!("{other}{}", &ca[..200]).as_bytes()).unwrap_err(), &["certificate 2 is damaged"]);
    for (file, why) in [("tests/certificates/server.key", "holds no certificate"), ("absent.pem", "cannot read it")] {
        pagelens(&["map", "-", "--ca-cert", file], b"").assert_fails(2, why);
    }
}

#[test]
fn a_kept_profile_trusts_the_authority_for_that_run_alone() {
    let (server, profile) = (intranet(&["good"]), tempfile::tempdir().unwrap());
    let kept = ["--profile", profile.path().to_str().unwrap()];
    assert_has(&map(&server, &[&kept[..], &["--ca-cert", &certificate("ca")]].concat()).stdout, &["Intranet"]);
    let preferences = std::fs::read_to_string(profile.path().join("Default/Preferences")).unwrap();
    assert!(!preferences.contains("ca_certificates"));
    map(&server, &kept).assert_fails(1, "ERR_CERT_AUTHORITY_INVALID");
}
