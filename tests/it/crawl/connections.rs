//! Plain requests share connections.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::{crawl, html, links, number_in, records, target_of};

#[test]
fn a_connection_serves_several_pages_and_one_that_closes_unasked_loses_none() {
    let (listener, connections) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(AtomicUsize::new(0)));
    let (url, counter) = (format!("http://{}/p/0", listener.local_addr().unwrap()), connections.clone());
    std::thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            counter.fetch_add(1, Ordering::Relaxed);
            std::thread::spawn(move || {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                // The sixth request is read, and never answered.
                for (served, request) in lines.filter(|line| line.starts_with("GET ")).take(6).enumerate() {
                    let number = number_in(request.split(' ').nth(1).unwrap(), "/p/").unwrap_or_default();
                    let body = html(&format!("Page {number}"), &links([format!("/p/{}", (number + 1) % 30)]));
                    let head = format!("HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: {}", body.len());
                    if served < 5 {
                        (&stream).write_all(format!("{head}\r\n\r\n{body}").as_bytes()).unwrap();
                    }
                }
            });
        }
    });
    let ran = crawl(&url, &["--format", "plain", "--sitemap", "skip"]);
    let found = records(&ran.stdout);
    assert_eq!(found.len(), 30, "{}", ran.stderr);
    for (number, record) in found.iter().enumerate() {
        assert_eq!(target_of(record), format!("/p/{number}"));
        assert!(record["output"].as_str().unwrap().contains(&format!("Page {number}\n")), "{record}");
    }
    assert!(connections.load(Ordering::Relaxed) < 15, "{connections:?}");
}
