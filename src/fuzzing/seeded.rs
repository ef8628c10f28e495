//! Runs each check on its seeds in `tests/fuzz/seeds`, and on seeded mutations of them.

use std::path::Path;

/// Each line of `NAME.txt` is a seed, and so is any other `NAME.*` as a whole.
fn seeds(name: &str) -> Vec<Vec<u8>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fuzz/seeds");
    let mut files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    files.retain(|path| path.file_prefix().unwrap() == name);
    files.sort();
    let split = |path: &std::path::PathBuf| match (std::fs::read(path).unwrap(), path.extension().unwrap() == "txt") {
        (bytes, true) => bytes.trim_ascii_end().split(|&byte| byte == b'\n').map(Vec::from).collect(),
        (bytes, false) => vec![bytes],
    };
    files.iter().flat_map(split).collect()
}

fn mutated(seeds: &[Vec<u8>], random: &mut fastrand::Rng) -> Vec<u8> {
    let mut input = random.choice(seeds).unwrap().clone();
    for _ in 0..random.usize(1..4) {
        let donor = random.choice(seeds).unwrap();
        let from = random.usize(..donor.len());
        let graft = match random.u8(..4) {
            0 => Vec::new(),
            1 => vec![random.u8(..)],
            _ => donor[from..donor.len().min(from + random.usize(1..24))].to_vec(),
        };
        let at = random.usize(..=input.len());
        input.splice(at..input.len().min(at + random.usize(..8)), graft);
    }
    input
}

fn holds(name: &str, check: fn(&[u8]), rounds: usize) {
    let (seeds, mut random) = (seeds(name), fastrand::Rng::with_seed(15));
    let mutations: Vec<_> = (0..rounds).map(|_| mutated(&seeds, &mut random)).collect();
    for input in seeds.iter().chain(&mutations) {
        assert!(std::panic::catch_unwind(|| check(input)).is_ok(), "{name} fails on \"{}\"", input.escape_ascii());
    }
}

#[test]
fn no_file_breaks_a_reader_of_pages() {
    holds("page", super::page, 100);
    holds("snapshot", super::snapshot, 300);
    holds("mhtml", super::mhtml, 1000);
    holds("style", super::style, 1000);
    holds("json", super::json, 1000);
}

#[test]
fn the_tokenizer_agrees_with_html5ever() {
    holds("tokenizer", super::tokenizer, 5000);
}

#[test]
fn no_text_breaks_a_reader_of_rules_or_plans() {
    holds("expression", super::expression, 1000);
    holds("pack", super::pack, 500);
    holds("plan", super::plan, 1000);
}

#[test]
fn no_text_breaks_a_reader_of_values() {
    holds("amounts", super::amounts, 2000);
    holds("dates", super::dates, 2000);
}
