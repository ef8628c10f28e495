//! Keeps text, formulas and addresses from being read as Markdown's own marks.

use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup};

/// `goes_on` says that more text follows with no space before it.
pub fn text(text: &str, has_tildes: bool, goes_on: bool) -> String {
    let (mut escaped, mut in_word) = (String::with_capacity(text.len()), false);
    for (at, c) in text.char_indices() {
        let is_mark = match c {
            // Only an underscore at the start of a word can open emphasis.
            '_' => !in_word,
            '~' => has_tildes,
            '&' => opens_entity(&text[at + 1..], goes_on),
            _ => matches!(c, '\\' | '[' | ']' | '*' | '`' | '<'),
        };
        in_word = if c == '_' { in_word } else { c.is_alphanumeric() };
        escaped.extend(is_mark.then_some('\\'));
        escaped.push(c);
    }
    escaped
}

fn opens_entity(after: &str, goes_on: bool) -> bool {
    let rest = after.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '#');
    rest.starts_with(';') && rest.len() < after.len() || rest.is_empty() && goes_on
}

/// TeX takes no escapes, but minds no spaces: one is put where a link or a tag would start.
pub fn tex(tex: &str) -> String {
    let last_sign = tex.rfind(['>', '=']);
    let mut safe = String::with_capacity(tex.len());
    for (at, c) in tex.char_indices() {
        let after = &tex[at + c.len_utf8()..];
        let opens = match c {
            ']' => after.starts_with('('),
            '<' => {
                let rest =
                    after.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '+' | '.'));
                let has_attributes = rest.len() < after.len() && rest.starts_with(' ') && last_sign > Some(at);
                has_attributes || rest.starts_with(['>', '/', ':', '@', '!', '?', '|'])
            }
            _ => false,
        };
        safe.push(if c == '`' { '‘' } else { c });
        safe.extend(opens.then_some(' '));
    }
    safe
}

pub fn address(address: &str) -> String {
    let mut safe = String::with_capacity(address.len());
    for (at, c) in address.char_indices() {
        match c {
            '(' | ')' | ' ' | '`' | '<' | '>' | '\\' | '|' => safe += &format!("%{:02X}", c as u8),
            '&' if opens_entity(&address[at + 1..], false) => safe += "\\&",
            _ => safe.push(c),
        }
    }
    safe
}

/// Keeps a line from reading as a heading, a quote, a list, a rule or a table.
pub fn line_start(line: &str) -> String {
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    let ends_marker = |rest: &str| rest.is_empty() || rest.starts_with(' ');
    let is_number = digits > 0 && line[digits..].strip_prefix(['.', ')']).is_some_and(ends_marker);
    let is_marked = line.starts_with(['#', '>', '|'])
        || line.strip_prefix(['-', '+']).is_some_and(ends_marker)
        || !line.is_empty() && line.chars().all(|c| matches!(c, '-' | '=' | ':' | '|' | ' '));
    if is_number || is_marked { format!("{}\\{}", &line[..digits], &line[digits..]) } else { line.to_owned() }
}

/// Hashes at the end of a heading would be taken for its closing mark.
pub fn heading(text: &str) -> String {
    let stem = text.trim_end_matches('#');
    let closes = stem.len() < text.len() && (stem.is_empty() || stem.ends_with(' '));
    if closes { format!("{stem}\\{}", &text[stem.len()..]) } else { text.to_owned() }
}

/// As CommonMark means it, which counts symbols in.
pub fn is_punctuation(c: char) -> bool {
    let category = CodePointMapData::<GeneralCategory>::new().get(c);
    GeneralCategoryGroup::Punctuation.union(GeneralCategoryGroup::Symbol).contains(category)
}

pub fn longest_backticks(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}
