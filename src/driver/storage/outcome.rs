//! What the calls on cookies and web storage give.

use std::fmt;

use serde::Serialize;

use crate::driver::answer::{Worded, Wording, texts};
use crate::driver::tabs::seed::Imported;
use crate::text::{clip_to_tokens, count_tokens};

pub const ANSWER_TOKENS: usize = 4000;

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Stored {
    Cookies { domain: String, cookies: Vec<ShownCookie> },
    CookieSet { domain: String },
    CookiesRemoved { domain: String, count: usize },
    Items { area: Area, items: Vec<(String, String)> },
    ItemSet { area: Area },
    ItemsRemoved { area: Area, count: usize },
    Imported(Imported),
}

/// A cookie with its value cut or masked.
#[derive(Serialize)]
pub struct ShownCookie {
    pub name: String,
    pub value: String,
    /// Its domain and path, its expiry, and its flags.
    pub attributes: Vec<String>,
}

/// The local or session storage of one origin.
#[derive(Serialize)]
pub struct Area {
    pub is_local: bool,
    pub origin: String,
}

texts!(Stored: Cookies { domain, cookies }, CookieSet { domain }, CookiesRemoved { domain, count },
    Items { area, items }, ItemSet { area }, ItemsRemoved { area, count }, Imported(imported));
texts!(ShownCookie { name, value, attributes });
texts!(Area { is_local, origin });

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the {} storage of {}", if self.is_local { "local" } else { "session" }, self.origin)
    }
}

impl Worded for Stored {
    fn worded(&self, _: Wording) -> String {
        match self {
            Self::Cookies { domain, cookies } => {
                let lines = cookies.iter().map(|ShownCookie { name, value, attributes }| {
                    format!("- {name} = {value} ({})", attributes.join(", "))
                });
                listing(format!("{} cookie(s) for {domain}", cookies.len()), lines.collect(), "`domain` or `name`")
            }
            Self::CookieSet { domain } => format!("Set the cookie for {domain}. The next request sends it."),
            Self::CookiesRemoved { domain, count } => format!("Removed {count} cookie(s) for {domain}."),
            Self::Items { area, items } => {
                let lines = items.iter().map(|(key, value)| format!("- {key} = {value}"));
                listing(format!("{} item(s) in {area}", items.len()), lines.collect(), "`key`")
            }
            Self::ItemSet { area } => format!("Set the item in {area}. Most pages read it when they load."),
            Self::ItemsRemoved { area, count } => format!("Removed {count} item(s) from {area}."),
            Self::Imported(imported) => format!("{imported} Open the page again to use them."),
        }
    }
}

/// A heading, and as many lines as an answer has room for.
fn listing(heading: String, lines: Vec<String>, to_narrow: &str) -> String {
    let (mut answer, total) = (heading, lines.len());
    let mut room = ANSWER_TOKENS.saturating_sub(count_tokens(&answer));
    for (index, line) in lines.iter().enumerate() {
        let line = if index == 0 { &clip_to_tokens(line, room.saturating_sub(1)) } else { line };
        let Some(left) = room.checked_sub(count_tokens(line) + 1) else {
            return format!("{answer}\n+ {} more: give {to_narrow}", total - index);
        };
        room = left;
        answer.extend(["\n", line]);
    }
    answer
}
