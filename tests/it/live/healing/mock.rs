//! An OpenAI-style endpoint on loopback, which answers as a test tells it to.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::{Value, json};

use crate::documents::server::response;

#[derive(Clone)]
pub enum Reply {
    /// The second text, with `N` as the number of the candidate that has the first.
    Picks(&'static str, &'static str),
    Raw(Vec<u8>),
    Late(Box<Reply>),
    Never,
}

#[derive(Clone)]
pub struct Call {
    pub head: String,
    pub body: Value,
}

impl Call {
    pub fn prompt(&self) -> &str {
        self.body["messages"][1]["content"].as_str().unwrap()
    }
}

#[derive(Clone)]
pub struct Mock {
    pub url: String,
    state: Arc<Mutex<(Reply, Vec<Call>)>>,
}

impl Mock {
    pub fn start(reply: Reply) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/v1", listener.local_addr().unwrap());
        let mock = Self { url, state: Arc::new(Mutex::new((reply, Vec::new()))) };
        let shared = mock.clone();
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let mock = shared.clone();
                std::thread::spawn(move || mock.answer(stream));
            }
        });
        mock
    }

    pub fn variables(&self) -> [(&str, &str); 3] {
        [("PAGELENS_HEAL_URL", &self.url), ("PAGELENS_HEAL_MODEL", "small"), ("PAGELENS_HEAL_KEY", "wren-4471")]
    }

    pub fn will(&self, reply: Reply) {
        self.state.lock().unwrap().0 = reply;
    }

    /// Those since the last time.
    pub fn calls(&self) -> Vec<Call> {
        std::mem::take(&mut self.state.lock().unwrap().1)
    }

    fn answer(&self, mut stream: TcpStream) -> Option<()> {
        let mut reader = BufReader::new(&stream);
        let lines = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty());
        let head = lines.collect::<Vec<_>>().join("\n").to_lowercase();
        let mut body = vec![0; head.lines().find_map(|line| line.strip_prefix("content-length: "))?.parse().ok()?];
        reader.read_exact(&mut body).ok()?;
        let call = Call { head, body: serde_json::from_slice(&body).ok()? };
        self.state.lock().unwrap().1.push(call.clone());
        let reply = self.state.lock().unwrap().0.clone();
        match reply.bytes(&call) {
            Some(bytes) => stream.write_all(&bytes).ok(),
            None => std::io::copy(&mut stream, &mut std::io::sink()).ok().map(drop),
        }
    }
}

impl Reply {
    fn bytes(self, call: &Call) -> Option<Vec<u8>> {
        match self {
            Self::Picks(text, form) => {
                let line = call.prompt().lines().skip(2).find(|line| line.contains(text));
                let number = line.and_then(|line| line.split('.').next()).unwrap_or("0");
                let message = json!({"role": "assistant", "content": form.replace('N', number)});
                let answer = json!({"choices": [{"message": message, "finish_reason": "stop"}]});
                Some(response(200, "application/json", answer.to_string()))
            }
            Self::Raw(bytes) => Some(bytes),
            Self::Late(reply) => {
                std::thread::sleep(Duration::from_millis(1500));
                reply.bytes(call)
            }
            Self::Never => None,
        }
    }
}
