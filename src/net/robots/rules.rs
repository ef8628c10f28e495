//! Reads a robots.txt and matches addresses against it, by section 2.2 of RFC 9309.
//!
//! texting_robots takes an empty `Disallow:` for `Allow: /`, gives up on a file with one long rule, and compares
//! percent-encoded paths as written.

use std::time::Duration;

use memchr::memmem;
use url::Url;

/// What a file asks of one crawler.
#[derive(Default)]
pub struct Rules {
    rules: Vec<Rule>,
    /// `Crawl-delay`, which the RFC leaves to each crawler.
    pub delay: Duration,
    /// The `User-agent` lines that open the groups which it is made of. Lines count from 1.
    pub agent_lines: Vec<usize>,
    /// These belong to no group.
    #[cfg_attr(not(feature = "crawl"), allow(dead_code))]
    pub sitemaps: Vec<String>,
}

struct Rule {
    line: usize,
    allows: bool,
    /// What stands between the wildcards.
    pieces: Vec<Vec<u8>>,
    /// It ends in `$`.
    is_anchored: bool,
}

impl Rules {
    pub fn parse(file: &[u8], crawler: &str) -> Self {
        let (mut own, mut general) = (None::<Self>, Self::default());
        // Whom the current group is for, and whether its list of agents has ended.
        let (mut is_own, mut is_general, mut has_rules) = (false, false, false);
        for (line, key, value) in records(file) {
            if key == b"user-agent" {
                if std::mem::take(&mut has_rules) {
                    (is_own, is_general) = (false, false);
                }
                let token = product_token(value);
                if token == b"*" {
                    is_general = true;
                    general.agent_lines.push(line);
                }
                if token.eq_ignore_ascii_case(crawler.as_bytes()) {
                    is_own = true;
                    own.get_or_insert_default().agent_lines.push(line);
                }
                continue;
            }
            has_rules |= key == b"allow" || key == b"disallow";
            match &mut own {
                Some(own) if is_own => own.add(line, &key, value),
                _ if is_general => general.add(line, &key, value),
                _ => {}
            }
        }
        let sitemaps = records(file).filter(|(_, key, value)| key == b"sitemap" && !value.is_empty());
        let sitemaps = sitemaps.map(|(.., value)| String::from_utf8_lossy(value).into_owned()).collect();
        Self { sitemaps, ..own.unwrap_or(general) }
    }

    fn add(&mut self, line: usize, key: &[u8], value: &[u8]) {
        if key == b"crawl-delay" && self.delay.is_zero() {
            let seconds = str::from_utf8(value).ok().and_then(|seconds| seconds.parse().ok());
            let delay = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
            self.delay = delay.unwrap_or_default();
        } else if (key == b"allow" || key == b"disallow") && !value.is_empty() {
            let open = value.strip_suffix(b"$");
            let pieces = open.unwrap_or(value).split(|&byte| byte == b'*').map(comparable).collect();
            self.rules.push(Rule { line, allows: key == b"allow", pieces, is_anchored: open.is_some() });
        }
    }

    pub fn allow(&self, url: &Url) -> bool {
        self.deciding(url).is_none_or(|(_, allows)| allows)
    }

    /// The line of the rule that decides, and whether it allows. None can shut the file itself.
    pub fn deciding(&self, url: &Url) -> Option<(usize, bool)> {
        let spellings = spellings(url);
        let matching = self.rules.iter().rev().filter(|rule| spellings.iter().any(|path| rule.matches(path)));
        let best = matching.max_by_key(|rule| (rule.octets(), rule.allows));
        best.filter(|_| spellings[0] != b"/robots.txt").map(|rule| (rule.line, rule.allows))
    }
}

impl Rule {
    fn octets(&self) -> usize {
        self.pieces.iter().map(|piece| piece.len() + 1).sum::<usize>() + usize::from(self.is_anchored)
    }

    /// Each piece takes the first place that it fits, so nothing is tried twice.
    fn matches(&self, path: &[u8]) -> bool {
        let Some((first, later)) = self.pieces.split_first() else { return false };
        let Some(rest) = path.strip_prefix(&first[..]) else { return false };
        let Some((last, middle)) = later.split_last() else { return !self.is_anchored || rest.is_empty() };
        let rest = middle.iter().try_fold(rest, |rest, piece| Some(&rest[memmem::find(rest, piece)? + piece.len()..]));
        rest.is_some_and(
            |rest| if self.is_anchored { rest.ends_with(last) } else { memmem::find(rest, last).is_some() },
        )
    }
}

/// The name that a `User-agent` value starts with.
pub fn product_token(value: &[u8]) -> &[u8] {
    &value[..value.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"_-*".contains(byte)).count()]
}

/// Each line's number, its key in lower case, and its value.
pub fn records(file: &[u8]) -> impl Iterator<Item = (usize, Vec<u8>, &[u8])> {
    let file = file.strip_prefix(b"\xef\xbb\xbf").unwrap_or(file);
    let lines = file.split(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line));
    lines.flat_map(|line| line.split(|&byte| byte == b'\r')).zip(1..).filter_map(|(line, number)| {
        let line = &line[..memchr::memchr(b'#', line).unwrap_or(line.len())];
        let colon = memchr::memchr(b':', line)?;
        Some((number, line[..colon].trim_ascii().to_ascii_lowercase(), line[colon + 1..].trim_ascii()))
    })
}

/// The path and query. In a query `/` and `?` part nothing, so a rule may have them encoded or not.
fn spellings(url: &Url) -> Vec<Vec<u8>> {
    let Some(query) = url.query() else { return vec![comparable(url.path().as_bytes())] };
    let encoded = query.replace('/', "%2F").replace('?', "%3F");
    let plain = query.replace("%2F", "/").replace("%2f", "/").replace("%3F", "?").replace("%3f", "?");
    let whole = |query: &str| comparable(format!("{}?{query}", url.path()).as_bytes());
    let mut spellings = vec![whole(query), whole(&encoded), whole(&plain)];
    spellings.dedup();
    spellings
}

/// One spelling for each octet: itself, but for an encoded `/` or `?`, which is no delimiter, and for `%`.
fn comparable(mut text: &[u8]) -> Vec<u8> {
    let mut octets = Vec::with_capacity(text.len());
    while let [first, rest @ ..] = text {
        let digit = |at: usize| char::from(*rest.get(at)?).to_digit(16);
        let escaped = digit(0).zip(digit(1)).filter(|_| *first == b'%').map(|(high, low)| (high * 16 + low) as u8);
        match (escaped.unwrap_or(*first), escaped.is_some()) {
            (b'%', _) => octets.extend(b"%25"),
            (b'/', true) => octets.extend(b"%2F"),
            (b'?', true) => octets.extend(b"%3F"),
            (octet, _) => octets.push(octet),
        }
        text = if escaped.is_some() { &rest[2..] } else { rest };
    }
    octets
}
