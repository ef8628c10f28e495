//! Values that an agent may have typed for it without seeing them, each on its own hosts only.

mod access;

use std::borrow::Cow;
use std::fmt;
use std::path::Path;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};
use indexmap::IndexMap;
use regex::Regex;
use serde::Deserialize;
use url::Url;

use super::spelling::{Code, spellings};
use crate::net::{Access, HostPattern, is_secure};
use crate::text::replace_places;

const VERSION: u32 = 1;
/// A shorter value would be blanked wherever a page happens to have those letters.
const MIN_CHARS: usize = 3;

static PLACEHOLDER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{\{\s*secret:\s*([^{}]*?)\s*\}\}").expect("the pattern is valid"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: Option<u32>,
    #[serde(default)]
    secrets: IndexMap<String, Written>,
    #[serde(default)]
    headers: Vec<WrittenHeader>,
    #[serde(default)]
    credentials: Vec<WrittenCredentials>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    value: String,
    hosts: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenHeader {
    hosts: Vec<String>,
    name: String,
    value: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenCredentials {
    hosts: Vec<String>,
    username: String,
    password: String,
}

#[derive(Clone)]
struct Secret {
    value: String,
    code: Option<Code>,
    hosts: Vec<HostPattern>,
}

/// What `{{secret:NAME}}` stands for when it is typed, and the headers and HTTP credentials of certain hosts.
/// The default has none.
#[derive(Clone, Default)]
pub struct Secrets {
    by_name: IndexMap<String, Secret>,
    access: Access,
    /// Each spelling of each value, with what to put in its place.
    masks: Vec<(String, String)>,
    /// Finds those spellings, and has what stands for each.
    finder: Option<(AhoCorasick, Vec<String>)>,
}

impl Secrets {
    /// Reads a YAML or JSON file: `secrets: {NAME: {value: ..., hosts: [example.com]}}`, and the lists `headers`
    /// and `credentials`.
    pub fn load(path: &Path) -> Result<Self, String> {
        Self::parse(&crate::text::read_text(path).map_err(|error| format!("cannot read it ({error})"))?)
    }

    /// The same for the text of such a file.
    pub fn parse(text: &str) -> Result<Self, String> {
        // As a failed export leaves it. Requests would go without their headers, and nobody would be told.
        if text.trim().is_empty() {
            return Err("it is empty; give it `secrets`, `headers` or `credentials`".into());
        }
        // The parser's own message would quote the value that it stumbled on.
        let file: File = crate::pack::yaml::read_quietly(text).map_err(|line| {
            format!(
                "line {line} does not fit the form `secrets: {{NAME: {{value: TEXT, hosts: [example.com]}}}}`, \
                 `headers: [{{hosts: [example.com], name: TEXT, value: TEXT}}]` or \
                 `credentials: [{{hosts: [example.com], username: TEXT, password: TEXT}}]`"
            )
        })?;
        if let Some(version) = file.version.filter(|version| *version != VERSION) {
            return Err(format!("it has version {version}, and this pagelens reads version {VERSION}"));
        }
        let mut secrets = Self::default();
        let patterns =
            |hosts: &[String]| hosts.iter().map(|host| host.parse()).collect::<Result<Vec<HostPattern>, _>>();
        for (name, Written { value, hosts }) in file.secrets {
            if hosts.is_empty() || value.trim().chars().count() < MIN_CHARS {
                return Err(format!("the secret {name} needs a host, and a value of {MIN_CHARS} characters or more"));
            }
            let placeholder = format!("{{{{secret:{name}}}}}");
            // A placeholder stands for itself, so that one which holds its value's letters survives a second masking.
            let spelt = spellings(&value).into_iter().chain([placeholder.clone()]);
            secrets.masks.extend(spelt.map(|spelling| (spelling, placeholder.clone())));
            secrets.by_name.insert(name, Secret { code: Code::of(&value), value, hosts: patterns(&hosts)? });
        }
        secrets.build_finder()?;
        for WrittenHeader { hosts, name, value } in file.headers {
            secrets.add_header_as(&patterns(&hosts)?, &name, &value, true)?;
        }
        for WrittenCredentials { hosts, username, password } in file.credentials {
            secrets.add_credentials(&patterns(&hosts)?, &username, &password)?;
        }
        Ok(secrets)
    }

    fn build_finder(&mut self) -> Result<(), String> {
        let (patterns, stand_ins): (Vec<_>, Vec<_>) = self.masks.iter().cloned().unzip();
        let finder =
            AhoCorasick::builder().ascii_case_insensitive(true).match_kind(MatchKind::LeftmostLongest).build(patterns);
        self.finder = Some((finder.map_err(|error| error.to_string())?, stand_ins));
        Ok(())
    }

    /// Whether there is no value to keep from the agent.
    pub(crate) fn hide_nothing(&self) -> bool {
        self.masks.is_empty()
    }

    pub(crate) fn access(&self) -> &Access {
        &self.access
    }

    pub(crate) fn names(&self) -> Vec<&str> {
        self.by_name.keys().map(String::as_str).collect()
    }

    pub(crate) fn are_named_in(text: &str) -> bool {
        PLACEHOLDER.is_match(text)
    }

    pub(crate) fn names_in(text: &str) -> impl Iterator<Item = &str> {
        PLACEHOLDER.captures_iter(text).filter_map(|found| Some(found.get(1)?.as_str()))
    }

    /// Whether a text is a placeholder and nothing else.
    pub(crate) fn is_one_name(text: &str) -> bool {
        PLACEHOLDER.find(text).is_some_and(|found| found.len() == text.len())
    }

    pub(crate) fn mask_names(text: &str) -> String {
        PLACEHOLDER.replace_all(text, crate::page::MASK).into_owned()
    }

    /// Puts the values in place of their names, for a field in a document of this origin.
    pub(crate) fn expand(&self, text: &str, origin: Option<&Url>) -> Result<String, String> {
        self.expand_if(text, |name, hosts| {
            if !origin.and_then(Url::host).is_some_and(|host| hosts.iter().any(|pattern| pattern.matches(&host))) {
                let host = origin.and_then(Url::host_str).unwrap_or("a frame with no host");
                return Err(format!(
                    "the secret {name} may not be typed on {host}. The --secrets file lists its hosts."
                ));
            }
            if !origin.is_some_and(is_secure) {
                return Err(format!("the secret {name} is typed only on https pages. Open the https address."));
            }
            Ok(())
        })
    }

    /// `allow` gets the name and the hosts of each secret.
    fn expand_if(
        &self,
        text: &str,
        allow: impl Fn(&str, &[HostPattern]) -> Result<(), String>,
    ) -> Result<String, String> {
        let (mut expanded, mut copied) = (String::new(), 0);
        for found in PLACEHOLDER.captures_iter(text) {
            let secret = self.named(&found[1])?;
            allow(&found[1], &secret.hosts)?;
            expanded.extend([&text[copied..found.get_match().start()], &secret.value]);
            copied = found.get_match().end();
        }
        Ok(expanded + &text[copied..])
    }

    fn named(&self, name: &str) -> Result<&Secret, String> {
        self.by_name.get(name).ok_or_else(|| match self.names()[..] {
            [] => "no secrets are loaded. Start pagelens with --secrets FILE.".to_owned(),
            ref names => format!("no secret is named {name:?}. There are: {}.", names.join(", ")),
        })
    }

    /// Puts the names back in place of the values, wherever a page repeats one.
    pub(crate) fn conceal<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let mut text: Cow<str> = match &self.finder {
            Some((finder, placeholders)) if finder.is_match(text) => finder.replace_all(text, placeholders).into(),
            _ => text.into(),
        };
        for (name, code) in self.by_name.iter().filter_map(|(name, secret)| Some((name, secret.code.as_ref()?))) {
            let mut places = code.places(&text);
            places.retain(|place| !PLACEHOLDER.find_iter(&text).any(|name| name.range().contains(&place.start)));
            if !places.is_empty() {
                text = replace_places(&text, places, &format!("{{{{secret:{name}}}}}")).into();
            }
        }
        text
    }
}

/// Shows the names only.
impl fmt::Debug for Secrets {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Secrets").field(&self.names()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn secrets() -> Secrets {
        Secrets::parse("secrets: {PASS: {value: 'otter & 77!', hosts: [shop.test]}}").unwrap()
    }

    #[test]
    fn a_secret_expands_only_on_its_hosts_and_over_https() {
        let on = |origin: &str| secrets().expand("a{{secret:PASS}}b", origin.parse().ok().as_ref());
        assert_eq!(on("https://login.shop.test").unwrap(), "aotter & 77!b");
        assert!(on("https://shop.test.evil.test").unwrap_err().contains("may not be typed on shop.test.evil.test"));
        assert!(on("null").unwrap_err().contains("no host"));
        assert!(on("http://shop.test").unwrap_err().contains("https"));
        assert!(secrets().expand("{{secret:OTHER}}", None).unwrap_err().contains("There are: PASS"));
    }

    #[test]
    fn every_spelling_is_concealed() {
        for echo in ["OTTER & 77!", "otter+%26+77%21", "otter%20%26%2077!", "otter &amp; 77!", "b3R0ZXIgJiA3NyE"] {
            assert_eq!(secrets().conceal(&format!("<{echo}>")), "<{{secret:PASS}}>");
        }
    }

    #[test]
    fn a_file_opens_however_it_was_saved() {
        let text = "secrets:\r\n  PASS: {value: Grüße-77, hosts: [shop.test]}\r\n";
        let marked = format!("\u{feff}{text}");
        let wide = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect::<Vec<_>>();
        let file = tempfile::NamedTempFile::new().unwrap();
        for bytes in [text.into(), marked.clone().into_bytes(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
            std::fs::write(&file, bytes).unwrap();
            assert_eq!(Secrets::load(file.path()).unwrap().by_name["PASS"].value, "Grüße-77");
        }
        std::fs::write(&file, [marked.as_bytes(), b"# \xff"].concat()).unwrap();
        assert!(Secrets::load(file.path()).unwrap_err().contains("line 3 is not valid UTF-8"));
    }

    #[test]
    fn masking_twice_is_masking_once() {
        let secrets = Secrets::parse("secrets: {PASS: {value: secret, hosts: [shop.test]}}").unwrap();
        assert_eq!(secrets.conceal(&secrets.conceal("a secret")), "a {{secret:PASS}}");
    }

    /// A site's pack may claim `shop.*`, but anyone can register a `shop` under some suffix.
    #[test]
    fn a_host_with_any_suffix_is_never_valid_for_a_secret() {
        for host in ["shop.*", "*.shop.*", "=shop.*", "shop.*.", "shop.co.*", "shop.%2A", "shop.＊", "*", "*."] {
            let file = format!("secrets: {{PASS: {{value: otter, hosts: [shop.test, '{host}']}}}}");
            let error = Secrets::parse(&file).unwrap_err();
            assert!(error.contains(&format!("`{host}` is not a host")), "{error}");
        }
    }

    #[test]
    fn a_broken_file_is_explained_without_its_values() {
        let error = Secrets::parse("secrets:\n  PASS: hunter2").unwrap_err();
        assert!(error.contains("line 2") && !error.contains("hunter2"), "{error}");
        assert!(Secrets::parse("\n").unwrap_err().contains("it is empty"));
        assert!(Secrets::parse("secrets: {A: {value: hunter2, hosts: []}}").unwrap_err().contains("needs a host"));
        assert!(!format!("{:?}", secrets()).contains("otter"));
    }
}
