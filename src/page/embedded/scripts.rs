//! Reads data out of inline scripts without running them.

use super::json::Json;
use super::lenient::JsonReader;
use crate::page::snapshot::Snapshot;

/// A name that occurs more often is not one variable; the bound also keeps failed parses from adding up.
const MAX_OCCURRENCES: usize = 50;

fn scripts(tree: &Snapshot) -> impl Iterator<Item = std::borrow::Cow<'_, str>> {
    tree.index().with_tag("script").iter().map(|&script| tree.source_text(script))
}

/// The literals that follow a name: `name = {..}`, `"name": {..}`, `name({..})` or `name = JSON.parse("..")`.
pub fn assigned(tree: &Snapshot, name: &str, reader: &mut JsonReader) -> Vec<Json> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let finder = memchr::memmem::Finder::new(name);
    let (mut values, mut tries) = (Vec::new(), 0);
    for source in scripts(tree).filter(|_| !name.is_empty()) {
        for at in finder.find_iter(source.as_bytes()).filter(|&at| !source[..at].ends_with(is_word)) {
            let after = source[at + name.len()..].trim_start_matches(['"', '\'', ']']).trim_start();
            if let Some(literal) = after.strip_prefix(['=', ':', '(']).filter(|_| tries < MAX_OCCURRENCES) {
                tries += 1;
                values.extend(literal_at(literal.trim_start(), reader));
            }
        }
    }
    values
}

fn literal_at(source: &str, reader: &mut JsonReader) -> Option<Json> {
    let (value, _) = reader.parse(source.strip_prefix("JSON.parse(").unwrap_or(source))?;
    // State is often JSON inside a string.
    let inner = value.as_str().filter(|text| text.starts_with(['{', '['])).and_then(|text| reader.parse(text));
    Some(inner.map(|(inner, _)| inner).unwrap_or(value))
}

/// The rows of a React Server Components payload, as Next.js streams it through `self.__next_f.push`.
pub fn flight(tree: &Snapshot, reader: &mut JsonReader) -> Vec<Json> {
    let mut payload = String::new();
    for source in scripts(tree) {
        for chunk in source.split("__next_f.push(").skip(1).filter_map(|chunk| reader.parse(chunk)) {
            if let (Json::Array(parts), _) = chunk
                && let [_, Json::Text(text)] = &*parts
            {
                payload.push_str(text);
            }
        }
    }
    let mut rows = Vec::new();
    let mut rest = payload.as_str();
    while let Some((_id, row)) = rest.split_once(':') {
        // A text row has its length in front and no line end after it.
        let sized = row.strip_prefix('T').and_then(|row| row.split_once(','));
        let sized = sized.and_then(|(length, text)| text.split_at_checked(usize::from_str_radix(length, 16).ok()?));
        let (line, after) = sized.or_else(|| row.split_once('\n')).unwrap_or((row, ""));
        if line.starts_with(['{', '[']) {
            rows.extend(reader.parse(line).map(|(value, _)| value));
        }
        rest = after;
    }
    rows
}
