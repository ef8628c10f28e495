//! `rules new`: the text of a starting pack.

use std::path::PathBuf;
use std::sync::Arc;

use indexmap::IndexMap;

use super::test::slug;
use crate::diagnostic::Diagnostic;
use crate::pack::{Hosts, RuleSet, Unit};

/// So many of the base locale's phrases stand beside each empty list.
const EXAMPLES: usize = 4;

pub struct Starter {
    pub path: PathBuf,
    pub text: String,
    /// The pack that this one adds to, if its site or language has one.
    pub extends: Option<String>,
}

/// `host` may also be an address.
pub fn site(host: &str, set: &RuleSet) -> Result<Starter, Diagnostic> {
    let address =
        url::Url::parse(host).ok().filter(url::Url::has_host).or_else(|| format!("https://{host}").parse().ok());
    let name =
        address.as_ref().and_then(url::Url::host_str).map(|host| host.trim_start_matches("www.").trim_end_matches('.'));
    let Some(host) = name.filter(|name| Hosts::is_pattern(name)) else {
        return Err(
            Diagnostic::error(format!("`{host}` is not a host")).help("write it as in `shop.example.com`".to_owned())
        );
    };
    let existing = set.site_for(&host.replace(".*", ".com")).map(|site| &set.sites[site]);
    let is_free = |name: &String| set.sites.iter().all(|site| site.name != *name);
    // A file with the name of a built-in one would replace it.
    let file = Some(slug(without_ending(host)))
        .filter(|short| existing.is_none() && is_free(short))
        .unwrap_or_else(|| slug(host));
    let name = existing.map_or(&file, |site| &site.name);
    let text = include_str!("templates/site.yaml").replace("SITE", name).replace("HOST", host);
    Ok(Starter { path: format!("sites/{file}.yaml").into(), text, extends: existing.and_then(first_file) })
}

/// `shop` for `shop.com` and `shop.co.uk`.
fn without_ending(host: &str) -> &str {
    let suffix = psl::suffix_str(host).filter(|_| host.parse::<std::net::IpAddr>().is_err());
    suffix.and_then(|suffix| host.strip_suffix(suffix)?.strip_suffix('.')).unwrap_or(host)
}

pub fn locale(code: &str, set: &RuleSet) -> Result<Starter, Diagnostic> {
    let code = code.to_ascii_lowercase();
    if !matches!(code.len(), 2 | 3) || !code.bytes().all(|byte| byte.is_ascii_lowercase()) {
        let fault = Diagnostic::error(format!("`{code}` is not a language code"));
        return Err(fault.help("give its ISO 639-1 code without a region, as in `sv`".to_owned()));
    }
    let mut terms: IndexMap<&str, Vec<&str>> = IndexMap::new();
    for (term, phrases) in
        set.base_locale().iter().flat_map(|&base| set.locales[base].written()).flat_map(|pack| &pack.words)
    {
        terms.entry(term).or_default().extend(phrases.iter().map(String::as_str).take(EXAMPLES));
    }
    let mut text = include_str!("templates/locale.yaml").replace("CODE", &code);
    text.extend(terms.iter().map(|(term, phrases)| format!("  {term}: []  # {}\n", phrases.join(", "))));
    let extends = set.locales.iter().find(|locale| locale.name == code).and_then(first_file);
    let path = format!("locales/{code}{}.yaml", if extends.is_some() { "-additions" } else { "" }).into();
    Ok(Starter { path, text, extends })
}

fn first_file(unit: &Arc<Unit>) -> Option<String> {
    unit.files.first().map(|file| file.origin.pack().to_owned())
}
