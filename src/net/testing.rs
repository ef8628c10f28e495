//! A fake resolver and a recording server on loopback, for tests.

use std::io;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};

use futures::future::BoxFuture;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpListener;
use url::Url;

use super::{NetOptions, ProxyVariables, Resolver};

/// Gives its answers in turn, whatever the name, and then repeats the last. With none, no name exists.
#[derive(Debug)]
struct FakeResolver(Mutex<Vec<Vec<IpAddr>>>);

impl Resolver for FakeResolver {
    fn resolve<'a>(&'a self, _: &'a str) -> BoxFuture<'a, io::Result<Vec<IpAddr>>> {
        let mut answers = self.0.lock().unwrap();
        let answer = if answers.len() > 1 { Some(answers.remove(0)) } else { answers.first().cloned() };
        Box::pin(std::future::ready(answer.ok_or_else(|| io::Error::other("no such name"))))
    }
}

/// Options whose resolver gives these answers, each a list of addresses separated by spaces.
/// They take no proxy from the environment.
pub fn resolving(answers: &[&str]) -> NetOptions {
    let answers = answers.iter().map(|answer| answer.split(' ').map(|ip| ip.parse().unwrap()).collect()).collect();
    NetOptions {
        resolver: Some(Arc::new(FakeResolver(Mutex::new(answers)))),
        proxy_variables: ProxyVariables::none(),
        ..NetOptions::default()
    }
}

pub struct Server {
    pub port: u16,
    /// One entry per connection: its request head, or nothing if none came.
    heads: Arc<Mutex<Vec<String>>>,
}

impl Server {
    /// `answer` gets the request's target and the server's port, and returns the whole response.
    pub async fn start(answer: impl Fn(&str, u16) -> Vec<u8> + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let port = listener.local_addr().unwrap().port();
        let heads = Arc::new(Mutex::new(Vec::new()));
        let (log, answer) = (heads.clone(), Arc::new(answer));
        tokio::spawn(async move {
            for place in 0.. {
                let mut stream = BufReader::new(listener.accept().await.unwrap().0);
                log.lock().unwrap().push(String::new());
                let (log, answer) = (log.clone(), answer.clone());
                tokio::spawn(async move {
                    let mut head = String::new();
                    while stream.read_line(&mut head).await.is_ok_and(|length| length > 2) {}
                    let response = answer(head.split(' ').nth(1).unwrap_or_default(), port);
                    log.lock().unwrap()[place] = head;
                    stream.write_all(&response).await.ok();
                });
            }
        });
        Self { port, heads }
    }

    pub fn url(&self, path: &str) -> Url {
        Url::parse(&format!("http://127.0.0.1:{}{path}", self.port)).unwrap()
    }

    pub fn heads(&self) -> Vec<String> {
        self.heads.lock().unwrap().clone()
    }
}

/// `headers` is empty, or lines that each end in CRLF.
pub fn response(status: u16, headers: &str, body: impl AsRef<[u8]>) -> Vec<u8> {
    let body = body.as_ref();
    let head = format!("HTTP/1.1 {status} X\r\n{headers}Content-Length: {}\r\nConnection: close\r\n\r\n", body.len());
    [head.as_bytes(), body].concat()
}
