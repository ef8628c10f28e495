//! `--engine`, with the real Lightpanda.

mod auto;
mod guard;
mod process;
mod scripts;

use std::sync::LazyLock;

use crate::documents::server::{Server, response};
use crate::program::{Ran, pagelens_with};
use crate::published::PYTHON;

pub static LIGHTPANDA: LazyLock<String> = LazyLock::new(|| PYTHON.join("bin/lightpanda").display().to_string());

/// A shell that its script fills.
const APP: &str = "<meta charset=utf-8><title>Mug</title><div id=root></div><script>
    root.innerHTML = '<h1>Mug</h1><p class=price>€12.00</p><button>Add to cart</button>'</script>";

fn html(body: impl AsRef<[u8]>) -> Vec<u8> {
    response(200, "text/html", body)
}

fn never() -> ! {
    loop {
        std::thread::park();
    }
}

/// Serves one page at every address but `/never`.
fn serving(page: impl Into<String>) -> Server {
    let page = page.into();
    Server::start(move |target, _| if target == "/never" { never() } else { html(&page) })
}

/// With a time limit that no load on the machine reaches.
fn run(arguments: &[&str], input: &str) -> Ran {
    let variables = [("PAGELENS_LIGHTPANDA", &**LIGHTPANDA), ("PAGELENS_TIMEOUT", "120")];
    pagelens_with(&variables, arguments, input.as_bytes())
}

pub fn map(engine: &str, url: &str, flags: &[&str]) -> Ran {
    run(&[&["map", url, "--engine", engine, "--allow-local"], flags].concat(), "")
}

/// A map that has no caution.
#[track_caller]
fn whole_map(engine: &str, url: &str, flags: &[&str]) -> String {
    let ran = map(engine, url, flags);
    assert!(ran.status == Some(0) && !ran.stdout.contains("Caution:"), "{}{}", ran.stdout, ran.stderr);
    ran.stdout
}
