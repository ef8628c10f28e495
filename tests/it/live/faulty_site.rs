//! A web server on loopback that cuts, stalls and delays its answers, and keeps a log of what it did.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use flate2::Compression;
use flate2::write::GzEncoder;

/// How an answer goes wrong. A number is how many bytes of its body get through.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Fault {
    None,
    /// The headers come after so many milliseconds.
    Late(u64),
    /// The body comes so many milliseconds behind them.
    LateBody(u64),
    /// Nothing comes until [`FaultySite::release`].
    Stall,
    StallAt(usize),
    /// The connection closes with no answer.
    Drop,
    ShortAt(usize),
    ChunksEndAt(usize),
    /// HTTP's own framing is whole.
    GzipEndsAt(usize),
    /// HTTP/1.0 with no length, so that only the reset shows the cut.
    ResetAt(usize),
}

#[derive(Clone)]
pub struct Reply {
    pub status: u16,
    pub headers: Vec<String>,
    pub body: Vec<u8>,
    pub fault: Fault,
}

impl Reply {
    pub fn of(body: impl Into<Vec<u8>>) -> Self {
        Self { status: 200, headers: Vec::new(), body: body.into(), fault: Fault::None }
    }

    pub fn status(self, status: u16) -> Self {
        Self { status, ..self }
    }

    pub fn header(mut self, line: &str) -> Self {
        self.headers.push(line.into());
        self
    }

    pub fn with(self, fault: Fault) -> Self {
        Self { fault, ..self }
    }
}

#[derive(Debug, Clone)]
pub struct Entry {
    pub method: String,
    pub path: String,
    /// The server has begun to write the last part of a whole answer.
    pub is_whole: bool,
}

#[derive(Default)]
struct Books {
    replies: Vec<(String, Reply)>,
    log: Vec<Entry>,
    releases: usize,
}

pub struct FaultySite {
    port: u16,
    books: Arc<Mutex<Books>>,
}

impl FaultySite {
    pub fn new() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let site = Self { port: listener.local_addr().unwrap().port(), books: Arc::default() };
        let books = site.books.clone();
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let books = books.clone();
                std::thread::spawn(move || answer(stream, &books));
            }
        });
        site
    }

    /// Gives the address.
    pub fn serve(&self, path: &str, reply: Reply) -> String {
        self.books.lock().unwrap().replies.push((path.into(), reply));
        format!("http://127.0.0.1:{}{path}", self.port)
    }

    pub fn page(&self, path: &str, html: &str) -> String {
        self.serve(path, Reply::of(html))
    }

    /// Lets the answers go on that are stalled now.
    pub fn release(&self) {
        self.books.lock().unwrap().releases += 1;
    }

    pub fn log(&self, method: &str, path: &str) -> Vec<Entry> {
        let books = self.books.lock().unwrap();
        books.log.iter().filter(|entry| entry.method == method && entry.path == path).cloned().collect()
    }
}

impl Drop for FaultySite {
    fn drop(&mut self) {
        self.release();
    }
}

pub fn gzip(bytes: &[u8], level: Compression) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), level);
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn answer(mut stream: TcpStream, books: &Mutex<Books>) -> Option<()> {
    let mut reader = BufReader::new(&stream);
    let head: Vec<_> = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let length = head.iter().find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
    reader.read_exact(&mut vec![0; length.unwrap_or(0)]).ok()?;
    let mut words = head.first()?.split([' ', '?']);
    let (method, path) = (words.next()?.to_owned(), words.next()?.to_owned());
    let kind = match path.rsplit('.').next() {
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        _ => "text/html",
    };
    let (reply, entry, releases) = {
        let mut books = books.lock().unwrap();
        let reply = books.replies.iter().rfind(|(own, _)| *own == path).map(|(_, reply)| reply.clone());
        books.log.push(Entry { method, path, is_whole: false });
        (reply, books.log.len() - 1, books.releases)
    };
    let Reply { status, headers, body, fault } = reply.unwrap_or_else(|| Reply::of("Not found").status(404));
    let head = |version: &str, framing: &str| {
        let lines: String = headers.iter().map(|line| format!("{line}\r\n")).collect();
        format!("HTTP/{version} {status} So\r\nContent-Type: {kind}; charset=utf-8\r\n{lines}{framing}\r\n")
            .into_bytes()
    };
    let usual = head("1.1", &format!("Content-Length: {}\r\n", body.len()));
    let (first, rest) = match fault {
        Fault::Drop => return None,
        Fault::ShortAt(at) => return stream.write_all(&[&usual, &body[..at]].concat()).ok(),
        Fault::ChunksEndAt(at) => {
            let chunk = [format!("{:x}\r\n", body.len()).as_bytes(), &body[..at]].concat();
            return stream.write_all(&[head("1.1", "Transfer-Encoding: chunked\r\n"), chunk].concat()).ok();
        }
        Fault::GzipEndsAt(at) => {
            // Stored bytes follow a header of 10 and one of 5.
            let packed = gzip(&body, Compression::none())[..15 + at].to_vec();
            let framing = format!("Content-Encoding: gzip\r\nContent-Length: {}\r\n", packed.len());
            return stream.write_all(&[head("1.1", &framing), packed].concat()).ok();
        }
        Fault::ResetAt(at) => {
            stream.write_all(&[&head("1.0", ""), &body[..at]].concat()).ok()?;
            std::thread::sleep(Duration::from_millis(300));
            return tokio::net::TcpSocket::from_std_stream(stream).set_zero_linger().ok();
        }
        Fault::None | Fault::Late(_) | Fault::Stall => (Vec::new(), [usual, body].concat()),
        Fault::LateBody(_) => (usual, body),
        Fault::StallAt(at) => ([&usual, &body[..at]].concat(), body[at..].to_vec()),
    };
    stream.write_all(&first).ok()?;
    if let Fault::Late(pause) | Fault::LateBody(pause) = fault {
        std::thread::sleep(Duration::from_millis(pause));
    }
    while matches!(fault, Fault::Stall | Fault::StallAt(_)) && books.lock().unwrap().releases == releases {
        std::thread::sleep(Duration::from_millis(20));
    }
    books.lock().unwrap().log[entry].is_whole = true;
    stream.write_all(&rest).ok()
}
