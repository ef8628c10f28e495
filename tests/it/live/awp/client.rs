//! `pagelens serve --protocol awp`, and a client that speaks to it.

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use async_tungstenite::tungstenite::client::IntoClientRequest;
use async_tungstenite::tungstenite::{self, Error, HandshakeError, Message, WebSocket};
use serde_json::{Value, json};

pub struct Server {
    process: Child,
    pub port: u16,
}

pub fn command(flags: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pagelens"));
    let always = "serve --protocol awp --port 0 --log-format json --timeout 120";
    command.args(always.split(' ').chain(flags.split_whitespace())).env_remove("PAGELENS_LOG").stderr(Stdio::piped());
    command
}

impl Server {
    /// It may go to 127.0.0.1 alone.
    pub fn start(flags: &str) -> Self {
        Self::of(&mut command(&format!("--allow-local --allow-host 127.0.0.1 {flags}")))
    }

    pub fn of(command: &mut Command) -> Self {
        let mut process = command.spawn().unwrap();
        let mut log = BufReader::new(process.stderr.take().unwrap()).lines();
        let listening: Value = serde_json::from_str(&log.next().unwrap().unwrap()).unwrap();
        std::thread::spawn(move || log.count());
        Self { process, port: url::Url::parse(listening["url"].as_str().unwrap()).unwrap().port().unwrap() }
    }

    /// A client that has not greeted, or the status with which it was turned away.
    pub fn connect(&self, path: &str, headers: &[(&'static str, &str)]) -> Result<Client, u16> {
        let mut request = format!("ws://127.0.0.1:{}{path}", self.port).into_client_request().unwrap();
        for (name, value) in headers {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        match tungstenite::client(request, TcpStream::connect(("127.0.0.1", self.port)).unwrap()) {
            Ok((socket, _)) => Ok(Client { socket, session: Value::Null }),
            Err(HandshakeError::Failure(Error::Http(response))) => Err(response.status().as_u16()),
            Err(error) => panic!("{error}"),
        }
    }

    /// A client with a session.
    pub fn client(&self) -> Client {
        let mut client = self.connect("/", &[]).unwrap();
        client.call("awp.hello", json!({"awp_version": "0.1", "client_name": "test"}));
        client.create(json!({}));
        client
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

pub struct Client {
    socket: WebSocket<TcpStream>,
    /// What its calls name.
    pub session: Value,
}

impl Client {
    pub fn send_raw(&mut self, frame: &str) {
        self.socket.send(Message::text(frame)).unwrap();
    }

    pub fn send(&mut self, id: &str, method: &str, mut params: Value) {
        if method != "session.create" {
            params["session_id"] = self.session.clone();
        }
        self.send_raw(&json!({"id": id, "type": "request", "method": method, "params": params}).to_string());
    }

    pub fn receive(&mut self) -> Value {
        serde_json::from_str(self.socket.read().unwrap().to_text().unwrap()).unwrap()
    }

    fn answer(&mut self, method: &str, params: Value) -> Value {
        self.send("one", method, params);
        let answer = self.receive();
        assert_eq!((&answer["id"], &answer["type"]), (&json!("one"), &json!("response")));
        answer
    }

    #[track_caller]
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        let mut answer = self.answer(method, params);
        assert!(answer.get("error").is_none(), "{answer}");
        answer["result"].take()
    }

    #[track_caller]
    pub fn assert_fails(&mut self, method: &str, params: Value, code: &str, why: &str) {
        let answer = self.answer(method, params);
        assert!(answer["error"]["code"] == code && answer.get("result").is_none(), "{answer}");
        assert!(answer["error"].to_string().contains(why), "{answer}");
    }

    #[track_caller]
    pub fn create(&mut self, params: Value) -> Value {
        self.session = self.call("session.create", params)["session_id"].take();
        self.session.clone()
    }

    #[track_caller]
    pub fn open(&mut self, url: &str) -> Value {
        self.call("page.navigate", json!({"url": url}))
    }

    #[track_caller]
    pub fn act(&mut self, action: &str, target: Value, value: Option<&str>) -> Value {
        self.call("page.act", json!({"intent": {"action": action, "target": target, "value": value}}))
    }

    #[track_caller]
    pub fn click(&mut self, text: &str) -> Value {
        self.act("click", json!({"text": text}), None)
    }

    #[track_caller]
    pub fn title(&mut self) -> Value {
        self.call("page.observe", json!({}))["som"]["title"].take()
    }
}
