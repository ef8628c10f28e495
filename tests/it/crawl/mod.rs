//! `pagelens crawl`.
