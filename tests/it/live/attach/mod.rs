//! A browser that runs already: finding it, reaching it, and working in the person's tabs.

mod addresses;
mod finding;
mod person;
mod relay;
mod tabs;

use pagelens::{Browser, BrowserOptions, Packs};

use super::client::{Client, options};

fn at(address: &str) -> BrowserOptions {
    BrowserOptions { cdp_url: Some(address.into()), ..options() }
}

fn client(options: BrowserOptions) -> Client {
    Client::of(&Browser::new(Packs::embedded(), options))
}
