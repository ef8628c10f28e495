//! A web server on loopback that gives the responses which a test writes.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

pub struct Server {
    scheme: &'static str,
    port: u16,
    /// The head of each request so far.
    heads: Arc<Mutex<Vec<String>>>,
}

impl Server {
    /// `answer` gets a request's target and its whole head.
    pub fn start(answer: impl Fn(&str, &str) -> Vec<u8> + Send + Sync + 'static) -> Self {
        Self::over("http", |stream| stream, answer)
    }

    /// Speaks through whatever `wrap` makes of each connection.
    pub fn over<S: Read + Write + Send + 'static>(
        scheme: &'static str,
        wrap: impl Fn(TcpStream) -> S + Send + 'static,
        answer: impl Fn(&str, &str) -> Vec<u8> + Send + Sync + 'static,
    ) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self { scheme, port: listener.local_addr().unwrap().port(), heads: Arc::default() };
        let shared = Arc::new((answer, server.heads.clone()));
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten().map(wrap) {
                let shared = shared.clone();
                std::thread::spawn(move || {
                    let lines = BufReader::new(&mut stream).lines().map_while(Result::ok);
                    let head = lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n");
                    shared.1.lock().unwrap().push(head.clone());
                    stream.write_all(&shared.0(head.split(' ').nth(1)?, &head)).ok()
                });
            }
        });
        server
    }

    pub fn url(&self, path: &str) -> String {
        format!("{}://127.0.0.1:{}{path}", self.scheme, self.port)
    }

    pub fn requests_for(&self, target: &str) -> usize {
        self.heads_for(target).len()
    }

    pub fn heads_for(&self, target: &str) -> Vec<String> {
        self.heads.lock().unwrap().iter().filter(|head| head.split(' ').nth(1) == Some(target)).cloned().collect()
    }
}

/// More headers may follow the type, each on a line of its own.
pub fn response(status: u16, content_type: &str, body: impl AsRef<[u8]>) -> Vec<u8> {
    let (body, headers) = (body.as_ref(), content_type.replace('\n', "\r\n"));
    let head = format!("Content-Type: {headers}\r\nContent-Length: {}\r\nConnection: close", body.len());
    [format!("HTTP/1.1 {status} X\r\n{head}\r\n\r\n").as_bytes(), body].concat()
}
