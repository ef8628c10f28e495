//! A web server on loopback for the length of one test.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

/// Serves the pages given to it, then the files of a folder. Also:
/// `/hang` never answers, `/slow` answers late, `/cookies` shows the request's cookies, and `/agent` its user agent.
pub struct Site {
    pub port: u16,
    pages: Arc<Mutex<HashMap<String, String>>>,
}

impl Site {
    /// `folder` is relative to the project.
    pub fn of(folder: &str) -> Self {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let site = Self { port: listener.local_addr().unwrap().port(), pages: Arc::default() };
        let pages = site.pages.clone();
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (folder, pages) = (folder.clone(), pages.clone());
                std::thread::spawn(move || answer(stream, folder, &pages));
            }
        });
        site
    }

    pub fn new() -> Self {
        Self::of("tests/pages/live")
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://127.0.0.1:{}{path}", self.port)
    }

    /// Serves `body` as a page and gives its address. In it, `OTHER_SITE` is this server under its other name.
    pub fn page(&self, path: &str, body: &str) -> String {
        let body = body.replace("OTHER_SITE", &format!("http://localhost:{}", self.port));
        self.pages.lock().unwrap().insert(path.to_owned(), format!("<!doctype html><meta charset=utf-8>{body}"));
        self.url(path)
    }
}

fn answer(mut stream: TcpStream, folder: PathBuf, pages: &Mutex<HashMap<String, String>>) -> Option<()> {
    let head: Vec<_> =
        BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let path = head.first()?.split([' ', '?']).nth(1)?;
    let header = |name: &str| {
        head.iter()
            .filter_map(|line| line.split_once(": "))
            .find(|(key, _)| key.eq_ignore_ascii_case(name))
            .map_or("none", |(_, value)| value)
    };
    let given = pages.lock().unwrap().get(path).cloned();
    let body = match path {
        "/hang" => return std::io::copy(&mut stream, &mut std::io::sink()).ok().map(drop),
        "/slow" => {
            std::thread::sleep(std::time::Duration::from_millis(700));
            Some("Worth the wait".into())
        }
        "/cookies" => Some(format!("<title>{}</title><p>Cookies", header("cookie"))),
        "/agent" => Some(format!("<title>{}</title><p>Agent", header("user-agent"))),
        _ => given.or_else(|| std::fs::read_to_string(folder.join(&path[1..])).ok()),
    };
    let status = if body.is_some() { "200 OK" } else { "404 Not Found" };
    let kind = match path.rsplit('.').next() {
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("svg") => "image/svg+xml",
        Some("csv") => "text/csv",
        _ => "text/html",
    };
    let body = body.unwrap_or_else(|| "Not found".into());
    let head = format!("Content-Type: {kind}; charset=utf-8\r\nContent-Length: {}\r\nConnection: close", body.len());
    write!(stream, "HTTP/1.1 {status}\r\n{head}\r\n\r\n{body}").ok()
}
