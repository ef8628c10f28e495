//! Healing: shadow-web's routes, a model behind them, and plans that are checked, healed and written back.

mod check;
mod compress;
mod mock;
mod model;
mod plans;
mod route;

use std::process::{Command, Stdio};

use serde_json::{Value, json};

use super::hosting::{ANN, Answer, Host};

/// A server to whose pages every local address is shut.
fn host(flags: &[&str], variables: &[(&str, &str)]) -> Host {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pagelens"));
    command.args("serve --transport http --port 0 --log-format json --chrome none".split(' ')).args(flags);
    Host::of(command.env_remove("PAGELENS_LOG").envs(variables.iter().copied()).stderr(Stdio::piped()))
}

fn request(broken: &str, kind: &str, label: &str, html: &str) -> Value {
    json!({"broken_selector": broken, "context_html": html, "action_label": label, "action_type": kind})
}

fn heal(host: &Host, request: &Value) -> Answer {
    host.send("POST /v1/heal", ANN, &request.to_string())
}

#[track_caller]
fn assert_healed(answer: Answer, selector: &str, source: &str) {
    let body: Value = serde_json::from_str(&answer.body).unwrap();
    assert_eq!((answer.status, body), (200, json!({"selector": selector, "verified": true, "source": source})));
}
