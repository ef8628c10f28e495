//! One address that waits its turn, and what it is wanted for.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Role {
    Start,
    /// Any page that a link or a sitemap names.
    Page,
    /// A further page of a list.
    List,
    Item,
    /// It may be a list, or lead to one.
    Seek,
    Sitemap,
}

/// What goes first within a site.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Rank {
    Urgent,
    Usual,
    /// A list's next page waits for the items of the last, so that records come from the start.
    Onward,
    Searching,
    /// What may be a trap, or beside the point.
    Doubtful,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Task {
    pub url: String,
    pub role: Role,
    pub rank: Rank,
    pub depth: u32,
    /// How many more pages that are not wanted may be passed on the way to one that is.
    pub hops: u8,
    /// The whole site is searched for lists, and not one part of it.
    pub is_wide: bool,
    /// The kind of endless addresses that it may be one of.
    pub family: Option<u64>,
    /// What the list's page before it held.
    pub previous: Option<u64>,
    /// The site's sitemaps are looked for with it.
    pub surveys: bool,
    /// A sitemap that nothing names, so that its absence is no news.
    pub is_guess: bool,
    pub tries: u8,
}

impl Task {
    pub fn new(url: &url::Url, role: Role, rank: Rank, depth: u32) -> Self {
        let url = url.to_string();
        Self {
            url,
            role,
            rank,
            depth,
            hops: 0,
            is_wide: false,
            family: None,
            previous: None,
            surveys: false,
            is_guess: false,
            tries: 0,
        }
    }
}
