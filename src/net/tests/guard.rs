use std::io::Write;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};

use super::{trip, url};
use crate::net::testing::{Server, resolving, response};
use crate::net::{Fetched, NetError, NetOptions, Network, Visit};

fn local() -> NetOptions {
    NetOptions { allow_local: true, ..resolving(&["127.0.0.1"]) }
}

async fn fetch(options: &NetOptions, url: &url::Url) -> Result<Fetched, NetError> {
    Network::start(options).await?.fetch(url, Visit::Single, 1000, &mut trip()).await
}

/// Asks the guard for a tunnel and, if it opens, sends one request through. Returns all that came back.
async fn through_tunnel(network: &Network, target: &str) -> String {
    let mut stream = TcpStream::connect(network.guard().url().trim_start_matches("http://")).await.unwrap();
    stream.write_all(format!("CONNECT {target} HTTP/1.1\r\n\r\n").as_bytes()).await.unwrap();
    let mut answer = String::new();
    while !answer.ends_with("\r\n\r\n") {
        answer.push(stream.read_u8().await.unwrap().into());
    }
    if answer.starts_with("HTTP/1.1 200") {
        stream.write_all(b"GET /inside HTTP/1.1\r\n\r\n").await.unwrap();
        stream.read_to_string(&mut answer).await.unwrap();
    }
    answer
}

#[tokio::test]
async fn a_fetch_follows_redirects_and_keeps_the_status() {
    let server = Server::start(|path, _| match path {
        "/old" => response(302, "Location: /new?a=1\r\n", ""),
        "/loop" => response(302, "Location: /loop\r\n", ""),
        _ => response(404, "Content-Type: text/html; charset=euc-kr\r\n", "gone"),
    })
    .await;
    let page = fetch(&local(), &server.url("/old")).await.unwrap();
    assert_eq!(page.headers["content-type"], "text/html; charset=euc-kr");
    assert_eq!((page.url, page.status, &page.body[..]), (server.url("/new?a=1"), 404, &b"gone"[..]));
    assert!(server.heads()[1].starts_with("GET /new?a=1 HTTP/1.1"));
    assert!(fetch(&local(), &server.url("/loop")).await.unwrap_err().to_string().contains("redirects"));
}

#[tokio::test]
async fn a_redirect_cannot_lead_to_a_refused_place() {
    let forbidden = Server::start(|_, _| response(200, "", "secret")).await;
    let port = forbidden.port;
    let server = Server::start(move |path, _| match path {
        "/file" => response(302, "Location: file:///etc/hosts\r\n", ""),
        _ => response(302, &format!("Location: http://inner.test:{port}/\r\n"), ""),
    })
    .await;
    let options = NetOptions { deny_hosts: vec!["inner.test".parse().unwrap()], ..local() };
    assert!(matches!(fetch(&options, &server.url("/")).await, Err(NetError::Denied { .. })));
    assert!(matches!(fetch(&options, &server.url("/file")).await, Err(NetError::Scheme { .. })));
    assert!(forbidden.heads().is_empty());
}

#[tokio::test]
async fn a_name_that_rebinds_after_the_check_reaches_nothing() {
    let (allowed, forbidden) = ("127.0.0.2", Server::start(|_, _| response(200, "", "secret")).await);
    let options = NetOptions {
        allow_local: true,
        deny_hosts: vec!["127.0.0.1".parse().unwrap()],
        ..resolving(&[allowed, "127.0.0.1"])
    };
    let page = url(&format!("http://rebind.test:{}/", forbidden.port));
    assert!(matches!(fetch(&options, &page).await, Err(NetError::Denied { .. })));
    assert!(forbidden.heads().is_empty());
}

#[tokio::test]
async fn tunnels_obey_the_policy_in_every_spelling() {
    let server = Server::start(|_, _| response(200, "", "hello")).await;
    let strict = Network::start(&resolving(&["127.0.0.1"])).await.unwrap();
    for host in ["127.0.0.1", "0x7f.1", "2130706433", "[::ffff:127.0.0.1]", "localhost", "inner.test"] {
        let target = format!("{host}:{}", server.port);
        assert!(through_tunnel(&strict, &target).await.starts_with("HTTP/1.1 502"), "{host}");
        let why = strict.guard().why_failed(&url(&format!("https://{target}/")));
        assert!(matches!(why, Some(NetError::Local { .. })), "{host}");
    }
    assert!(server.heads().is_empty());
    let open = Network::start(&local()).await.unwrap();
    assert!(through_tunnel(&open, &format!("inner.test:{}", server.port)).await.ends_with("hello"));
}

#[tokio::test]
async fn the_size_limit_counts_bytes_after_gunzip() {
    let mut zipper = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    zipper.write_all(&[b'a'; 100_000]).unwrap();
    let bomb = zipper.finish().unwrap();
    let server = Server::start(move |_, _| response(200, "Content-Encoding: gzip\r\n", &bomb)).await;
    assert_eq!(fetch(&local(), &server.url("/")).await.unwrap_err(), NetError::TooLarge { limit: 1000 });
}

#[tokio::test]
async fn a_server_that_hangs_up_is_named_without_the_query() {
    let server = Server::start(|_, _| Vec::new()).await;
    let error = fetch(&local(), &server.url("/?token=hunter2")).await.unwrap_err();
    assert!(matches!(error, NetError::Unreachable { .. }) && !error.is_refusal());
    assert!(!error.to_string().contains("hunter2"));
}

#[tokio::test]
async fn an_http_proxy_gets_allowed_traffic_only() {
    let proxy = Server::start(|_, _| response(200, "", "")).await;
    let address = format!("http://me:p%40ss@127.0.0.1:{}", proxy.port);
    let options = NetOptions { proxy: address.parse().ok(), ignore_robots: true, ..resolving(&[]) };
    let network = Network::start(&options).await.unwrap();
    network.fetch(&url("http://shop.test/a"), Visit::Single, 10, &mut trip()).await.unwrap();
    network.fetch(&url("https://shop.test/b"), Visit::Single, 10, &mut trip()).await.unwrap_err();
    assert!(through_tunnel(&network, &format!("localhost:{}", proxy.port)).await.starts_with("HTTP/1.1 502"));
    let heads = proxy.heads();
    assert_eq!(heads.len(), 2);
    assert!(heads[0].starts_with("GET http://shop.test/a ") && heads[1].starts_with("CONNECT shop.test:443 "));
    assert!(heads.iter().all(|head| head.contains("Basic bWU6cEBzcw==")));
}

#[tokio::test]
async fn a_socks_proxy_is_given_the_name() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let proxy = format!("socks5://{}", listener.local_addr().unwrap()).parse().ok();
    let stand_in = async {
        let (mut stream, _) = listener.accept().await.unwrap();
        let (mut greeting, mut request) = ([0; 3], [0; 16]);
        stream.read_exact(&mut greeting).await.unwrap();
        stream.write_all(&[5, 0]).await.unwrap();
        stream.read_exact(&mut request).await.unwrap();
        stream.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]).await.unwrap();
        assert!(stream.read(&mut [0; 4096]).await.unwrap() > 0);
        stream.write_all(&response(200, "", "by socks")).await.unwrap();
        request
    };
    let (options, page) = (NetOptions { proxy, ignore_robots: true, ..resolving(&[]) }, url("http://shop.test/"));
    let (request, page) = tokio::join!(stand_in, fetch(&options, &page));
    assert_eq!((&request[4..], &page.unwrap().body[..]), (&b"\x09shop.test\0\x50"[..], &b"by socks"[..]));
}
