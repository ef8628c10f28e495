//! Puts one value into a YAML text, and leaves every other byte as its author wrote it.

use std::ops::Range;
use std::sync::Arc;

use serde_json::Value;

use crate::diagnostic::Source;
use crate::pack::yaml;
use crate::pack::yaml::outline::{Kind, Node, column, line_start, next_line, past_comments};

const INDENT: usize = 2;
/// A pack's rules stand before this key.
const LAST_KEY: &str = "tests";

pub struct Change {
    /// The keys down to the value, with an index for a list's item. Keys that are missing are added.
    pub path: Vec<String>,
    pub value: Put,
}

pub enum Put {
    /// A text in place of the key's value. A new key goes last.
    Text(String),
    /// The same, but a new key goes first.
    First(String),
    /// One more item of a list: the lines of a block mapping, perhaps with comments.
    Item(Vec<String>),
    /// Any value, as YAML on one line that may stand in brackets.
    Written(String),
    /// The key goes, with its value. It must not be its mapping's only one.
    Nothing,
}

/// The changed text, unless it would say anything but the old text with this one change, as where an alias is involved.
pub fn apply(text: &str, change: &Change) -> Option<String> {
    let mut changed = if text.is_empty() || text.ends_with('\n') { text.to_owned() } else { format!("{text}\n") };
    let (span, added) = match Node::of(&changed) {
        Some(top) => change.in_mapping(&changed, &top, None, 0)?,
        None => (changed.len()..changed.len(), change.block(0, 0)),
    };
    changed.replace_range(span, &added);
    let mut meant = read(text)?;
    let step = |value: Option<_>, key: &String| value.and_then(|value| entry_of(value, key));
    let reach = change.path.len() - usize::from(matches!(change.value, Put::Nothing));
    match (change.path[..reach].iter().fold(Some(&mut meant), step)?, &change.value) {
        (Value::Array(items), Put::Item(lines)) => items.push(read(&lines.join("\n"))?),
        (holder, Put::Nothing) => drop(holder.as_object_mut()?.remove(&change.path[reach])),
        (slot, _) => *slot = change.leaf()?,
    }
    (read(&changed)? == meant).then_some(changed)
}

/// The value under some keys, as text.
pub fn text_at(text: &str, path: &[String]) -> Option<String> {
    let top = read(text)?;
    let value = path.iter().try_fold(&top, |value, key| value.get(key)).filter(|value| !value.is_null())?;
    Some(value.as_str().map_or_else(|| value.to_string(), String::from))
}

fn read(text: &str) -> Option<Value> {
    yaml::read(&Arc::new(Source { name: String::new(), text: text.to_owned() })).ok()
}

fn entry_of<'v>(value: &'v mut Value, key: &str) -> Option<&'v mut Value> {
    match value {
        Value::Array(items) => items.get_mut(key.parse::<usize>().ok()?),
        value => (value.is_null() || value.is_object()).then(|| &mut value[key]),
    }
}

/// Text as a YAML value in a block, quoted unless it is read back as it is.
pub fn scalar(text: &str) -> String {
    let is_plain = read(&format!("key: {text}")).is_some_and(|read| read["key"] == text);
    if is_plain { text.to_owned() } else { Value::from(text).to_string() }
}

/// The bytes to replace, and with what.
type Splice = (Range<usize>, String);

impl Change {
    /// `mapping` is what the first `depth` keys lead to, and `own_key` the last of them.
    fn in_mapping(&self, text: &str, mapping: &Node, own_key: Option<&Node>, depth: usize) -> Option<Splice> {
        let Some((key, value)) = mapping.entry(&self.path[depth]) else {
            return self.new_entry(text, mapping, own_key, depth);
        };
        let is_last = depth + 1 == self.path.len();
        let is_kept = mapping.is_flow || !value.children.is_empty();
        match (&value.kind, &self.value) {
            (_, Put::Nothing) if is_last => without(text, mapping, key, value),
            (Kind::Sequence, _) if depth + 2 < self.path.len() && !value.children.is_empty() => {
                let item = value.children.get(self.path[depth + 1].parse::<usize>().ok()?)?;
                self.in_mapping(text, item, Some(key), depth + 2)
            }
            (Kind::Mapping, _) if is_kept && !is_last => self.in_mapping(text, value, Some(key), depth + 1),
            (Kind::Sequence, Put::Item(lines)) if is_kept && is_last => new_item(text, key, value, lines),
            _ => self.new_value(text, mapping, (key, value), depth + 1),
        }
    }

    fn new_entry(&self, text: &str, mapping: &Node, own_key: Option<&Node>, depth: usize) -> Option<Splice> {
        let goes_first = matches!(self.value, Put::First(_)) && depth + 1 == self.path.len();
        if mapping.is_flow {
            let entry = match (&self.path[depth..], &self.value) {
                ([key], Put::Written(value)) => format!("{}: {value}", scalar(key)),
                _ => format!("{}: {}", Value::from(&*self.path[depth]), self.flow(depth + 1)?),
            };
            return Some(in_brackets(mapping, &entry, goes_first));
        }
        let indent = column(text, mapping.children.first()?.span.start);
        let lines = self.block(depth, indent);
        let (at, lines) = match (own_key, mapping.entry(LAST_KEY)) {
            (Some(key), _) if goes_first => (next_line(text, key.span.end), lines),
            (Some(_), _) => (past_comments(text, mapping.span.end, indent), lines),
            (None, Some((last, _))) => (above_comments(text, last.span.start), lines + "\n"),
            (None, None) => {
                let end = text.strip_suffix("\n...\n").map_or(text.len(), |document| document.len() + 1);
                (end, if text[..end].ends_with("\n\n") { lines } else { format!("\n{lines}") })
            }
        };
        Some((at..at, lines))
    }

    fn new_value(&self, text: &str, mapping: &Node, (key, old): (&Node, &Node), depth: usize) -> Option<Splice> {
        let start = key.span.end + text[key.span.end..].find(':')? + 1;
        let end = old.span.end.max(start);
        Some(match &self.value {
            Put::Written(value) if depth == self.path.len() => (start..end, format!(" {value}")),
            _ if mapping.is_flow => (start..end, format!(" {}", self.flow(depth)?)),
            Put::Text(value) | Put::First(value) if depth == self.path.len() => {
                (start..end, format!(" {}", scalar(value)))
            }
            // A comment after the old value stays on the key's line.
            _ => {
                let below = next_line(text, end);
                let lines = self.block(depth, column(text, key.span.start) + INDENT);
                (start..below, format!("{}{lines}", &text[end..below]))
            }
        })
    }

    /// The keys from `depth` on and the value, as lines.
    fn block(&self, depth: usize, indent: usize) -> String {
        let (keys, at) = (&self.path[depth..], |level: usize| indent + level * INDENT);
        let key_line = |(level, key): (usize, &String)| format!("{:1$}{2}:", "", at(level), scalar(key));
        let head = keys.iter().enumerate().map(key_line).collect::<Vec<_>>().join("\n");
        match &self.value {
            Put::Text(value) | Put::First(value) => format!("{head} {}\n", scalar(value)),
            Put::Written(value) => format!("{head} {value}\n"),
            Put::Nothing => String::new(),
            Put::Item(lines) if keys.is_empty() => item(lines, indent),
            Put::Item(lines) => format!("{head}\n{}", item(lines, at(keys.len()))),
        }
    }

    /// The keys from `depth` on and the value, as JSON, which may stand anywhere in brackets.
    fn flow(&self, depth: usize) -> Option<Value> {
        let nest = |inner, key: &String| Value::from_iter([(key, inner)]);
        Some(self.path[depth..].iter().rfold(self.leaf()?, nest))
    }

    fn leaf(&self) -> Option<Value> {
        match &self.value {
            Put::Text(value) | Put::First(value) => Some(value.as_str().into()),
            Put::Item(lines) => Some(vec![read(&lines.join("\n"))?].into()),
            Put::Written(value) => Some(read(&format!("key: {value}"))?["key"].take()),
            Put::Nothing => None,
        }
    }

    /// The change as a pack of its own would spell it.
    pub fn alone(&self) -> String {
        self.block(0, 0)
    }
}

/// Takes out an entry. A comment beside it stays.
fn without(text: &str, mapping: &Node, key: &Node, value: &Node) -> Option<Splice> {
    let (own, place) = (key.span.start..value.span.end, mapping.children.iter().position(|own| own.span == key.span)?);
    let line = line_start(text, own.start)..next_line(text, own.end);
    let span = match (mapping.is_flow, place.checked_sub(1)) {
        (true, Some(before)) => mapping.children[before].span.end..own.end,
        (true, None) => own.start..mapping.children.get(2)?.span.start,
        (false, _) => match text[own.end..line.end].find('#') {
            Some(comment) => own.start..own.end + comment,
            None => line,
        },
    };
    Some((span, String::new()))
}

fn new_item(text: &str, key: &Node, list: &Node, lines: &[String]) -> Option<Splice> {
    if list.is_flow {
        return Some(in_brackets(list, &read(&lines.join("\n"))?.to_string(), false));
    }
    let dash = |line: &str| line.find(|c| c != ' ').filter(|&at| line[at..].starts_with('-'));
    let indent = text[next_line(text, key.span.end)..].lines().find_map(dash)?;
    let at = past_comments(text, list.span.end, indent + 1);
    Some((at..at, item(lines, indent)))
}

fn item(lines: &[String], indent: usize) -> String {
    let line = |(index, line)| format!("{:indent$}{} {line}\n", "", if index == 0 { '-' } else { ' ' });
    lines.iter().enumerate().map(line).collect()
}

fn in_brackets(holder: &Node, added: &str, goes_first: bool) -> Splice {
    let (at, added) = match (holder.children.first(), holder.children.last()) {
        (Some(first), _) if goes_first => (first.span.start, format!("{added}, ")),
        (_, Some(last)) => (last.span.end, format!(", {added}")),
        _ => (holder.span.start + 1, added.to_owned()),
    };
    (at..at, added)
}

/// The start of the comments that lead up to a key's line, unless they head the file.
fn above_comments(text: &str, key: usize) -> usize {
    let start = line_start(text, key);
    let comments = text[..start].split_inclusive('\n').rev().take_while(|line| line.starts_with('#'));
    Some(start - comments.map(str::len).sum::<usize>()).filter(|&at| at > 0).unwrap_or(start)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn put(text: &str, path: &str, value: Put) -> Option<String> {
        apply(text, &Change { path: path.split('/').map(String::from).collect(), value })
    }

    #[test]
    fn a_text_goes_into_each_way_of_writing_a_mapping() {
        for (before, after) in [
            ("", "a:\n  b: x()\n"),
            ("# é", "# é\na:\n  b: x()\n"),
            ("z: é\n# End.\n", "z: é\n# End.\n\na:\n  b: x()\n"),
            ("---\nz: 1\n...\n", "---\nz: 1\n\na:\n  b: x()\n...\n"),
            ("z: 1\n# Tests.\ntests: []\n", "z: 1\na:\n  b: x()\n\n# Tests.\ntests: []\n"),
            (
                "a:\n    c: 1 # One.\n    # d: 2\n# Z.\nz: 1\n",
                "a:\n    c: 1 # One.\n    # d: 2\n    b: x()\n# Z.\nz: 1\n",
            ),
            ("a:\n  c: >-\n    one\n    two\n\nz: 1\n", "a:\n  c: >-\n    one\n    two\n  b: x()\n\nz: 1\n"),
            ("a:\n  c:\n\nz: 1\n", "a:\n  c:\n  b: x()\n\nz: 1\n"),
            ("a:\n  c:\n  - 1\nz: 1\n", "a:\n  c:\n  - 1\n  b: x()\nz: 1\n"),
            ("a: # Why.\nz: 1\n", "a: # Why.\n  b: x()\nz: 1\n"),
            ("a: {} # Why.\n", "a: # Why.\n  b: x()\n"),
            ("a: null\n", "a:\n  b: x()\n"),
            ("'a':\n  b: 'old' # Why.\n", "'a':\n  b: x() # Why.\n"),
            ("a:\n  b: \"o\\\"ld\" # 'Why'.\n", "a:\n  b: x() # 'Why'.\n"),
            ("a:\n  b: 'o''ld' # 'Why'.\n", "a:\n  b: x() # 'Why'.\n"),
            ("a:\n  b: >-\n    old\n\nz: 1\n", "a:\n  b: x()\n\nz: 1\n"),
            ("a: {c: 'é' ,} # Why.\n", "a: {c: 'é', \"b\": \"x()\" ,} # Why.\n"),
            ("{z: [1] , a: { }}\n", "{z: [1] , a: {\"b\": \"x()\" }}\n"),
            ("{z: {y: 1} # Why.\n}\n", "{z: {y: 1}, \"a\": {\"b\":\"x()\"} # Why.\n}\n"),
            ("a: {b: old, c: 1}\n", "a: {b: \"x()\", c: 1}\n"),
        ] {
            assert_eq!(put(before, "a/b", Put::Text("x()".into())).as_deref(), Some(after), "{before}");
        }
    }

    #[test]
    fn a_key_can_go_first() {
        let first = |text| put(text, "a/b", Put::First("x: y".into())).unwrap();
        assert_eq!(first("a:\n  # C.\n  c: 1\n"), "a:\n  b: \"x: y\"\n  # C.\n  c: 1\n");
        assert_eq!(first("a: {c: 1}\n"), "a: {\"b\": \"x: y\", c: 1}\n");
    }

    #[test]
    fn an_item_goes_into_each_way_of_writing_a_list() {
        for (before, after) in [
            ("z: 1\n", "z: 1\n\na:\n  - b: 1\n    c: 2\n"),
            ("a: []\n", "a:\n  - b: 1\n    c: 2\n"),
            ("a:\n- {d: 1}\n# Z.\nz: 1\n", "a:\n- {d: 1}\n- b: 1\n  c: 2\n# Z.\nz: 1\n"),
            ("a: [{d: 1}]\n", "a: [{d: 1}, {\"b\":1,\"c\":2}]\n"),
        ] {
            assert_eq!(put(before, "a", Put::Item(vec!["b: 1".into(), "c: 2".into()])).as_deref(), Some(after));
        }
    }

    #[test]
    fn what_an_alias_shares_is_not_changed() {
        for path in ["a/b", "z/b"] {
            assert_eq!(put("a: &shared {c: 1}\nz: *shared\n", path, Put::Text("x".into())), None);
        }
    }
}
