//! Makes an answer into the HTML that Lightpanda is given.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::Limits;
use crate::loader::plain::with_arrival;
use crate::net::Fetched;
use crate::text::Damage;

/// No script could reach such a tree, ours included.
static CLOSED_ROOT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?i-u)(<template\s[\w\s="'-]*shadowrootmode=["']?)closed"#).expect("the pattern is valid")
});
/// In HTML, `<script/>` would swallow what follows it.
static EMPTY_TAG: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"<([a-z][a-z0-9-]*)((?:[ \t\r\n][^<>]*)?)/>").expect("the pattern is valid"));

/// With what was lost in decoding it. None if the answer is no web page.
pub fn markup_of(fetched: &Fetched, limits: &Limits) -> Option<(String, Option<Damage>)> {
    with_arrival(fetched, |arrival| {
        let (mut markup, damage) = arrival.as_markup(&fetched.body, limits)?;
        if arrival.content_type.is_some_and(|kind| kind.contains("xml")) {
            // `</br>` would be a second break. The end tags of other void elements are ignored.
            let closed = |tag: &Captures| match &tag[1] {
                "br" => tag[0].to_owned(),
                name => format!("<{name}{}></{name}>", &tag[2]),
            };
            markup = EMPTY_TAG.replace_all(&markup, closed).into_owned();
        }
        Some((CLOSED_ROOT.replace_all(&markup, "${1}open").into_owned(), damage))
    })
}
