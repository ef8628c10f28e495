//! `rules new`: the text of a starting pack.

use std::path::PathBuf;
use std::sync::Arc;

use indexmap::IndexMap;

use super::edit::scalar;
use super::test::slug;
use crate::diagnostic::Diagnostic;
use crate::pack::written::FORMAT;
use crate::pack::{Hosts, RuleSet, Unit, files};

/// So many of the base locale's phrases stand beside each empty list.
const EXAMPLES: usize = 4;
/// What a new field may hold, and how that is read. The first is the default.
const KINDS: [(&str, &str); 6] = [
    ("text", ".text()"),
    ("money", ".money()"),
    ("number", ".number()"),
    ("date", ".date()"),
    ("minutes", ".duration() / 60"),
    ("list", ".lines()"),
];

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
    let text = fill(include_str!("site.yaml"), &[("SITE", &scalar(name)), ("HOST", host)]);
    Ok(Starter { path: format!("sites/{file}.yaml").into(), text, extends: existing.and_then(first_file) })
}

/// `shop` for `shop.com` and `shop.co.uk`.
fn without_ending(host: &str) -> &str {
    let suffix = crate::text::public_suffix(host).filter(|_| host.parse::<std::net::IpAddr>().is_err());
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
    let mut text = fill(include_str!("locale.yaml"), &[("CODE", &code)]);
    let packs = || set.all_units().flat_map(Unit::written);
    for (term, phrases) in terms {
        text.extend(packs().find_map(|pack| pack.terms.get(term)).map(|meaning| format!("  # {meaning}\n")));
        text += &format!("  {term}: []  # {}\n", phrases.join(", "));
    }
    let extends = set.locales.iter().find(|locale| locale.name == code).and_then(first_file);
    let path = format!("locales/{code}{}.yaml", if extends.is_some() { "-additions" } else { "" }).into();
    Ok(Starter { path, text, extends })
}

/// A generic pack for a new type of page. A field is a name, perhaps with one of [`KINDS`] after a colon.
pub fn page_type(name: &str, fields: &[String], set: &RuleSet) -> Result<Starter, Diagnostic> {
    group(include_str!("type.yaml"), name, fields, set)
}

/// A generic pack for facts that a page of any type may hold.
pub fn facts(name: &str, fields: &[String], set: &RuleSet) -> Result<Starter, Diagnostic> {
    group(include_str!("facts.yaml"), name, fields, set)
}

fn group(template: &str, name: &str, fields: &[String], set: &RuleSet) -> Result<Starter, Diagnostic> {
    let (rules, path) = (set.generic.layer(), format!("rules/{}.yaml", identifier(name)?));
    if rules.types.get(name).is_some() || rules.groups.get(name).is_some() {
        let help = "choose another name; to add a field to a group, give `rules suggest` a `GROUP.KEY=VALUE`";
        return Err(Diagnostic::error(format!("there is a type or group `{name}` already")).help(help.to_owned()));
    }
    let (mut lines, mut rows, mut sources, mut keys) = (String::new(), String::new(), String::new(), Vec::new());
    for field in fields {
        let (key, kind) = field.split_once(':').unwrap_or((field, "text"));
        let Some((_, read)) = KINDS.iter().find(|(own, _)| *own == kind) else {
            let kinds = KINDS.map(|(kind, _)| format!("`KEY:{kind}`"))[1..].join(", ");
            let fault = Diagnostic::error(format!("a field cannot be started as `{kind}`"));
            return Err(fault.help(format!("write `KEY` for a text, or one of {kinds}")));
        };
        if keys.contains(&identifier(key)?) {
            return Err(Diagnostic::error(format!("the field `{key}` is given twice")));
        }
        keys.push(key);
        let property = key.split('_').take(1).map(String::from).chain(key.split('_').skip(1).map(capital));
        let (property, label) = (property.collect::<String>(), capital(key).replace('_', " "));
        sources += &format!("  {name}.{key}:\n");
        if kind == "list" {
            rows += &format!("      {key}: {{title: '{label}:', line: '- {{.}}'}}\n");
            sources += "    many: true\n";
        } else {
            lines += &format!("      {key}: '{label}: {{{key}}}'\n");
        }
        sources += &format!("    from:\n      declared: $declared.get('{property}'){read}\n");
    }
    let shown = [("lines", lines), ("rows", rows)].into_iter().filter(|(_, entries)| !entries.is_empty());
    let shown: String = shown.map(|(key, entries)| format!("    {key}:\n{entries}")).collect();
    let (schema, heading) = (name.split('_').map(capital).collect::<String>(), capital(name).replace('_', " "));
    let parts =
        [("NAME", name), ("SCHEMA", &schema), ("HEADING", &heading), ("LINES\n", &shown), ("FIELDS\n", &sources)];
    // A file with the name of a built-in one would replace it.
    let path = if files::embedded().contains_key(&path) { format!("rules/{name}-pages.yaml") } else { path };
    Ok(Starter { path: path.into(), text: fill(template, &parts), extends: None })
}

fn identifier(name: &str) -> Result<&str, Diagnostic> {
    let is_plain = name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_');
    is_plain.then_some(name).ok_or_else(|| {
        Diagnostic::error(format!("`{name}` cannot be a name"))
            .help("use small letters, digits and `_`, as in `job_posting`".to_owned())
    })
}

fn capital(word: &str) -> String {
    word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
}

fn fill(template: &str, parts: &[(&str, &str)]) -> String {
    let start = template.replace("\r\n", "\n").replace("FORMAT", &FORMAT.to_string());
    parts.iter().fold(start, |text, (mark, value)| text.replace(mark, value))
}

fn first_file(unit: &Arc<Unit>) -> Option<String> {
    unit.files.first().map(|file| file.origin.pack().to_owned())
}
