//! `POST /v1/extract`.

use serde_json::{Value, json};

use super::{ANN, Host, assert_refused};
use crate::documents::server::{Server, response};
use crate::live::extracting::{TEAS, teas};

#[test]
fn a_page_that_is_sent_or_loaded_gives_its_data() {
    let (host, site) = (Host::start(""), Server::start(|_, _| response(200, "text/html; charset=utf-8", TEAS)));
    let read = |body: String| serde_json::from_str::<Value>(&body).unwrap();
    let post = |job: Value| read(host.send("POST /v1/extract", ANN, &job.to_string()).body);
    let sent = post(json!({"id": 7, "html": TEAS, "schema": teas()}));
    assert_eq!((&sent["id"], &sent["data"][0]), (&json!(7), &json!({"name": "Sencha", "price": "12.50"})));
    for engine in ["http", "chromium"] {
        assert_eq!(post(json!({"url": site.url("/"), "engine": engine, "schema": teas()}))["data"], sent["data"]);
    }
    assert_eq!(
        post(json!({"html": TEAS, "examples": {"shelf": "Green teas"}}))["data"],
        json!({"shelf": "Green teas"})
    );
    let raw = host.send("POST /v1/extract?tables=true", &format!("{ANN}Content-Type: text/html\r\n"), TEAS);
    assert_eq!(read(raw.body)["data"][0]["columns"], json!(["Tea", "Tins"]));
    assert!(host.shows_metric(r#"pagelens_http_requests_total{route="/v1/extract",status="200"} 5"#));
    assert!(host.shows_metric(r#"pagelens_call_seconds_count{route="/v1/extract"} 5"#));
}

#[test]
fn a_wrong_job_a_file_a_forbidden_address_and_an_error_page_are_refused() {
    let (host, site) = (Host::start(""), Server::start(|_, _| response(404, "text/html", "<h1>Not here</h1>")));
    let post = |job: Value| host.send("POST /v1/extract", ANN, &job.to_string());
    assert_eq!(host.send("POST /v1/extract", "", "{}").status, 401);
    assert_refused(post(json!({"html": TEAS})), 400, "exactly one of");
    assert_refused(post(json!({"html": TEAS, "schema": "schema.json"})), 400, "no JSON");
    assert_refused(post(json!({"html": TEAS, "schema": {"fields": {"a": "css("}}})), 400, "never closed");
    assert_refused(post(json!({"file": "Cargo.toml", "tables": true})), 400, "unknown field `file`");
    assert_refused(post(json!({"url": "file:///Cargo.toml", "tables": true})), 400, "http or https");
    assert_refused(post(json!({"html": TEAS, "schema": {"each": "li", "fields": {"a": "css('h3')"}}})), 422, "it.css");
    assert_refused(post(json!({"url": site.url("/"), "tables": true})), 502, "status 404");

    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let forbidden = format!("http://localhost:{}/", listener.local_addr().unwrap().port());
    for engine in ["http", "chromium"] {
        assert_refused(post(json!({"url": forbidden, "engine": engine, "tables": true})), 403, "--allow-host");
    }
    assert!(listener.accept().is_err(), "the forbidden address was reached");
}
