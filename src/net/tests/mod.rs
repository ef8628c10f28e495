//! Addresses outside loopback meet only the policy, which opens no socket.

mod guard;
mod policy;
mod robots;
mod variables;

fn url(text: &str) -> url::Url {
    text.parse().unwrap()
}

fn trip() -> super::Trip {
    super::Trip::within(std::time::Duration::from_secs(30))
}
