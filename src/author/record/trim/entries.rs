//! Finds the `key: value` entries of object literals in a script, without parsing the code around them.

use std::ops::Range;

/// An entry's key, and its bytes with the comma that parts it from the next.
pub struct Entry<'t> {
    pub key: &'t str,
    pub span: Range<usize>,
}

/// The entries at every depth, in the order in which they start.
pub fn entries(code: &str) -> Vec<Entry<'_>> {
    let (mut found, bytes) = (Vec::new(), code.as_bytes());
    // For each open bracket, where its current item starts if it is an object.
    let mut open: Vec<Option<usize>> = Vec::new();
    let mut at = 0;
    while at < bytes.len() {
        match bytes[at] {
            quote @ (b'"' | b'\'') => at = closing(bytes, at, quote),
            b'{' => open.push(Some(at + 1)),
            b'[' | b'(' => open.push(None),
            b',' => {
                if let Some(Some(start)) = open.last_mut() {
                    found.extend(entry(code, std::mem::replace(start, at + 1)..at + 1));
                }
            }
            b'}' | b']' | b')' => found.extend(open.pop().flatten().and_then(|start| entry(code, start..at))),
            _ => {}
        }
        at += 1;
    }
    found.sort_by_key(|entry| entry.span.start);
    found
}

/// The end of a string. An apostrophe in a comment starts none, so the end of its line does as well.
fn closing(bytes: &[u8], start: usize, quote: u8) -> usize {
    let mut at = start + 1;
    while at < bytes.len() && bytes[at] != quote && bytes[at] != b'\n' {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    at
}

fn entry(code: &str, span: Range<usize>) -> Option<Entry<'_>> {
    let text = code[span.clone()].trim_start();
    let key_end = match text.bytes().next()? {
        quote @ (b'"' | b'\'') => closing(text.as_bytes(), 0, quote) + 1,
        _ => text.find(|c: char| !c.is_alphanumeric() && c != '_' && c != '$')?,
    };
    let (key, rest) = text.split_at_checked(key_end)?;
    rest.trim_start().starts_with(':').then_some(Entry { key, span })
}

/// The code without the entries that have one of some keys.
pub fn without(code: &str, is_cut: impl Fn(&str) -> bool) -> String {
    let (mut kept, mut copied) = (String::new(), 0);
    for Entry { span, .. } in entries(code).into_iter().filter(|entry| is_cut(entry.key)) {
        if span.start >= copied {
            kept.push_str(&code[copied..span.start]);
            copied = span.end;
            // The last entry takes the comma before it along.
            if !code[..span.end].ends_with(',') {
                kept.truncate(kept.trim_end().trim_end_matches(',').len());
            }
        }
    }
    kept + &code[copied..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cuts_entries_at_any_depth_and_leaves_sound_literals() {
        let code = r#"x = {"a": "é, }", b: [{"a": 1, "c": {"a": 2}}], "d": 3, "a": 4}; f('{a: 1}')"#;
        assert_eq!(without(code, |key| key == "\"a\""), r#"x = { b: [{ "c": {}}], "d": 3}; f('{a: 1}')"#);
    }
}
