//! A shop whose pages a test replaces, and runs of `watch --once` over it that share a state.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::documents::server::{Server, response};
use crate::program::{Ran, pagelens};

pub struct Shop {
    server: Server,
    answers: Arc<Mutex<HashMap<String, Vec<u8>>>>,
    folder: TempDir,
}

pub fn product(name: &str, sku: &str, price: &str) -> String {
    let offer = json!({"price": price, "priceCurrency": "EUR", "availability": "https://schema.org/InStock"});
    let data = json!({"@type": "Product", "name": name, "sku": sku, "offers": offer});
    let shown = if price.is_empty() { String::new() } else { format!("<p class=price>€{price}</p>") };
    format!(
        "<title>{name}</title><script type=application/ld+json>{data}</script><h1>{name}</h1>{shown}<button>Add to cart</button>"
    )
}

pub fn mug(price: &str) -> String {
    product("Blue mug", "", price)
}

pub fn category(goods: &[(&str, &str)]) -> String {
    let card = |(name, price): &(&str, &str)| {
        format!(
            "<li class=card><a href=/p/{name}><img src=/{name}.jpg alt=''><h3>{name} teapot</h3></a><p class=price>€{price}</p></li>"
        )
    };
    format!("<title>Teapots</title><main><h1>Teapots</h1><ul>{}</ul></main>", String::from_iter(goods.iter().map(card)))
}

pub const TEAPOTS: [(&str, &str); 5] =
    [("Amber", "21.00"), ("Birch", "22.00"), ("Cedar", "23.00"), ("Dune", "24.00"), ("Ember", "25.00")];

impl Shop {
    pub fn new() -> Self {
        let answers = Arc::<Mutex<HashMap<String, Vec<u8>>>>::default();
        let served = answers.clone();
        let server = Server::start(move |target, _| {
            served.lock().unwrap().get(target).cloned().unwrap_or_else(|| response(404, "text/html", "Not here"))
        });
        Self { server, answers, folder: tempfile::tempdir().unwrap() }
    }

    /// Gives the page's address.
    pub fn answer(&self, path: &str, answer: Vec<u8>) -> String {
        self.answers.lock().unwrap().insert(path.to_owned(), answer);
        self.server.url(path)
    }

    pub fn page(&self, path: &str, body: &str) -> String {
        self.answer(path, html(200, body))
    }

    pub fn file(&self, name: &str) -> String {
        self.folder.path().join(name).to_str().unwrap().to_owned()
    }

    pub fn write(&self, name: &str, text: &str) -> String {
        std::fs::write(self.file(name), text).unwrap();
        self.file(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.file(name)).unwrap_or_default()
    }

    pub fn watch(&self, arguments: &[&str]) -> Ran {
        once(&[&["--state", &self.file("state.json")], arguments].concat())
    }

    /// The lines of a run that ends well, each without its time, and with its page's path for its address.
    #[track_caller]
    pub fn lines(&self, arguments: &[&str]) -> Vec<String> {
        let ran = self.watch(arguments);
        assert_eq!(ran.status, Some(0), "{}{}", ran.stdout, ran.stderr);
        self.lines_of(&ran)
    }

    pub fn lines_of(&self, ran: &Ran) -> Vec<String> {
        ran.stdout.lines().map(|line| line.split_once("Z ").unwrap().1.replace(&self.server.url(""), "")).collect()
    }

    #[track_caller]
    pub fn assert_quiet(&self, arguments: &[&str]) {
        let ran = self.watch(arguments);
        assert_eq!((ran.status, ran.stdout.as_str(), ran.stderr.as_str()), (Some(0), "", ""));
    }
}

/// With no state.
pub fn once(arguments: &[&str]) -> Ran {
    pagelens(&[&["watch", "--once", "--no-browser", "--allow-local", "--timeout=120"], arguments].concat(), b"")
}

pub fn html(status: u16, body: &str) -> Vec<u8> {
    response(status, "text/html; charset=utf-8", body)
}

pub fn redirect(to: &str) -> Vec<u8> {
    response(302, &format!("text/html\nLocation: {to}"), "")
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
