//! Barriers that the response's status and headers give away.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::process::Command;

use serde_json::Value;

use crate::live::client::{Client, assert_has, assert_lacks};

const BARE: &str = "<title>Example</title><p>One moment.";
const LIMITED: &str = "<title>Too many requests</title><h1>Too many requests</h1><p>Your request has been blocked.";

/// The address of a server that gives each request this answer.
fn serving(status: u16, headers: &str, body: &str) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}/", listener.local_addr().unwrap());
    let kind = if body.starts_with('<') { "text/html" } else { "text/plain" };
    let head = format!("Content-Type: {kind}\nContent-Length: {}\nConnection: close\n{headers}", body.len());
    let answer = format!("HTTP/1.1 {status} So\r\n{}\r\n\r\n{body}", head.trim_end().replace('\n', "\r\n"));
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let answer = answer.clone();
            std::thread::spawn(move || {
                BufReader::new(&stream).lines().map_while(Result::ok).find(String::is_empty);
                stream.write_all(answer.as_bytes())
            });
        }
    });
    address
}

/// The barriers of the JSON map, without a browser.
fn barriers(address: &str) -> Value {
    let arguments = ["map", address, "--allow-local", "--no-browser", "--format", "json"];
    let done = Command::new(env!("CARGO_BIN_EXE_pagelens")).args(arguments).output().unwrap();
    serde_json::from_slice::<Value>(&done.stdout).unwrap()["barriers"].take()
}

#[test]
fn a_wall_is_known_by_its_header() {
    let mut client = Client::new();
    for (status, header, provider) in [
        (403, "Cf-Mitigated: challenge", "cloudflare"),
        (200, "cf-mitigated: challenge", "cloudflare"),
        (202, "x-amzn-waf-action: challenge", "aws_waf"),
        (405, "x-amzn-waf-action: captcha", "aws_waf"),
        (429, "x-vercel-mitigated: challenge", "vercel"),
        (403, "x-dd-b: 1", "datadome"),
        (429, "x-kpsdk-ct: 0a", "kasada"),
        (403, "X-Sucuri-Block: BNP001", "sucuri"),
    ] {
        let address = serving(status, header, BARE);
        assert_has(&client.open(&address), &["Type: blocked", &format!("Barrier: bot_blocked ({provider})")]);
        assert_eq!(barriers(&address)[0]["provider"], provider);
    }
    let guarded = serving(200, "cf-ray: 8f2b-SJC\nx-datadome: protected\nx-kpsdk-ct: 0a\nx-sucuri-id: 1", BARE);
    assert_lacks(&client.open(&guarded), &["Barrier:"]);
}

#[test]
fn a_429_is_a_rate_limit_and_gives_its_wait() {
    let mut client = Client::new();
    let sign_in = "<title>Log in</title><h1>Log in</h1><form><input name=user><input type=password><button>Log in</button></form>";
    for body in [LIMITED, "Too many requests", "", sign_in] {
        let address = serving(429, "Retry-After: 120", body);
        let map = client.open(&address);
        assert_has(&map, &["Barrier: error_page — a rate limit", "wait 120 s, then try again"]);
        assert_lacks(&map, &["blocked\n", "bot_blocked"]);
        assert_eq!(barriers(&address)[0]["retry_after"], 120);
    }
    for header in ["", "Retry-After: soon", "Retry-After: -5"] {
        let found = barriers(&serving(429, header, LIMITED));
        assert_has(found[0]["hint"].as_str().unwrap(), &["a rate limit", "a minute or more"]);
        assert!(found[0].get("retry_after").is_none());
    }
    assert_has(&client.open(&serving(503, "Retry-After: 30", BARE)), &["cannot serve the page now; wait 30 s"]);
    let challenge = "<title>Check</title><p>Are you a robot?<div class=g-recaptcha data-sitekey=0>Check</div>";
    assert_eq!(barriers(&serving(429, "", challenge))[0]["kind"], "bot_blocked");
}

#[test]
fn a_wait_may_be_a_date_in_any_of_its_forms() {
    for date in ["Sun, 06 Nov 1994 08:49:37 GMT", "Sunday, 06-Nov-94 08:49:37 GMT", "Sun Nov  6 08:49:37 1994"] {
        let found =
            barriers(&serving(429, &format!("Date: Sun, 06 Nov 1994 08:48:07 GMT\nRetry-After: {date}"), LIMITED));
        assert_eq!(found[0]["retry_after"], 90, "{date}");
        assert_has(found[0]["hint"].as_str().unwrap(), &["wait 90 s, until Sun, 06 Nov 1994 08:49:37 GMT"]);
    }
    let undated = barriers(&serving(429, "Retry-After: Sun, 06 Nov 1994 08:49:37 GMT", LIMITED));
    assert_has(undated[0]["hint"].as_str().unwrap(), &["wait until Sun, 06 Nov 1994 08:49:37 GMT"]);
}
