//! An address in the one form by which a crawl knows a page, however a link spells it.

use std::hash::{BuildHasher, Hash};

use percent_encoding::percent_decode_str;
use sha2::{Digest, Sha256};
use url::{Position, Url};

use super::lore::Lore;

pub type Key = u128;

#[derive(Debug, Clone)]
pub struct Address {
    /// Less what only tracks a visitor.
    pub url: Url,
    /// The same for either scheme, with or without `www`, and for parameters in any order.
    pub key: Key,
}

impl Address {
    /// None unless it is of the web. A fragment stays only where it may be an application's route.
    pub fn new(mut url: Url, lore: &Lore, has_routes: bool) -> Option<Self> {
        if !matches!(url.scheme(), "http" | "https") {
            return None;
        }
        if !(has_routes && url.fragment().is_some_and(|own| own.len() > 1 && own.starts_with(['/', '!']))) {
            url.set_fragment(None);
        }
        let without_tracking = |text: &str, joint: &str| {
            let kept: Vec<_> =
                text.split(joint).filter(|part| !part.is_empty() && !lore.tracking.is_match(part)).collect();
            kept.join(joint)
        };
        if url.path().contains(';') {
            url.set_path(&without_tracking(url.path(), ";"));
        }
        let query = url.query().map(|query| without_tracking(query, "&"));
        url.set_query(query.as_deref().filter(|query| !query.is_empty()));

        let mut pairs: Vec<_> = url.query_pairs().collect();
        pairs.sort_unstable();
        pairs.dedup();
        let path = percent_decode_str(url.path()).collect::<Vec<_>>();
        let key = digest(format!("{:?}", (site_of(&url), path, pairs, url.fragment())).as_bytes());
        Some(Self { url, key })
    }

    /// The path with its query.
    pub fn target(&self) -> &str {
        &self.url[Position::BeforePath..Position::AfterQuery]
    }

    /// Each as `name=value`.
    pub fn parameters(&self) -> impl Iterator<Item = &str> {
        self.url.query().into_iter().flat_map(|query| query.split('&'))
    }

    pub fn segments(&self) -> impl Iterator<Item = &str> {
        self.url.path().split('/').filter(|segment| !segment.is_empty())
    }

    pub fn is_home(&self) -> bool {
        self.target() == "/"
    }

    /// Whether its path goes on from the other's.
    pub fn lies_under(&self, other: &Self) -> bool {
        let mut own = self.segments();
        other.segments().all(|segment| own.next() == Some(segment)) && own.next().is_some()
    }

    /// The part that says which page of a list it is.
    pub fn paging<'a>(&'a self, lore: &Lore) -> Option<&'a str> {
        let mut parts = self.parameters().chain([self.url.path()]);
        parts.find_map(|part| Some(lore.paging.find(part)?.as_str()))
    }
}

/// The host less `www`, with any port that is not its scheme's own.
pub fn site_of(url: &Url) -> &str {
    let authority = &url[Position::BeforeHost..Position::AfterPort];
    authority.strip_prefix("www.").unwrap_or(authority)
}

/// For what must never be mistaken for another.
pub fn digest(bytes: &[u8]) -> Key {
    Key::from_be_bytes(Sha256::digest(bytes)[..16].try_into().expect("a digest is longer"))
}

/// For what is compared only to judge a likeness.
pub fn sign(value: impl Hash) -> u64 {
    rustc_hash::FxBuildHasher.hash_one(value)
}
