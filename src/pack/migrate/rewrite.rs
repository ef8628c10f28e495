//! Makes the changes in a pack's text, and leaves its comments and layout.

use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::{Map, Value, json};

use super::changes::Changes;
use crate::diagnostic::{Diagnostic, Source};
use crate::pack::written::definition::is_name;
use crate::pack::written::{FORMAT, Fixed};
use crate::pack::yaml;
use crate::pack::yaml::outline::{Node, column, line_start, next_line, past_comments};

const INDENT: usize = 2;
const MEANING: &str = "Other packs read or set it.";

/// The new text, and whether it is the old one edited. Where anchors allow no edit, it is the same data without comments.
pub fn rewritten(source: &Arc<Source>, changes: &Changes) -> Result<(String, bool), Diagnostic> {
    let meant = changed(yaml::read::<Option<_>>(source)?.unwrap_or_default(), changes);
    let text = if source.text.ends_with('\n') || source.text.is_empty() {
        source.text.clone()
    } else {
        format!("{}\n", source.text)
    };
    let says_it = |text: &String| {
        yaml::read::<Value>(&Arc::new(Source { name: String::new(), text: text.clone() }))
            .is_ok_and(|read| read == meant)
    };
    // An anchor must come before its aliases, so what moves may have to go in front.
    let edited = [false, true].into_iter().filter_map(|in_front| edited(&text, changes, in_front)).find(says_it);
    Ok(edited.map_or_else(|| (format!("{meant:#}\n"), false), |text| (text, true)))
}

/// What the new text must say.
fn changed(mut pack: Map<String, Value>, changes: &Changes) -> Value {
    for ([section, key], [old_section, old_key]) in &changes.moves {
        let value = pack.get_mut(old_section).and_then(Value::as_object_mut).and_then(|old| old.shift_remove(old_key));
        pack.entry(section).or_insert(Value::Null)[key] = value.unwrap_or_default();
        if pack[old_section] == json!({}) {
            pack.shift_remove(old_section);
        }
    }
    let mut pack = Value::Object(pack);
    pack["format"] = FORMAT.into();
    changes.intents.iter().for_each(|(intent, name)| pack["intents"][intent] = json!(name));
    changes.public.iter().for_each(|name| pack["public"][name] = json!({"means": MEANING}));
    if !changes.exports.is_empty() {
        pack["exports"] = json!(changes.exports);
    }
    for (keys, fixed) in &changes.fixed {
        keys.iter().fold(&mut pack, |value, key| &mut value[key])["fixed"] = match fixed {
            Fixed::All(all) => json!(all),
            Fixed::Named(names) => json!(names),
        };
    }
    pack
}

fn edited(text: &str, changes: &Changes, in_front: bool) -> Option<String> {
    let format = format!("format: {FORMAT}");
    let Some(top) = Node::of(text) else { return Some(format!("{text}{format}\n")) };
    let mut editor = Editor { text, top: &top, splices: Vec::new() };
    match top.entry("format") {
        Some((key, value)) => editor.splices.push((key.span.start..value.span.end, format)),
        None => editor.put_first(&top, None, &format)?,
    }
    for (keys, fixed) in &changes.fixed {
        let (key, scorer) = keys.iter().try_fold((&top, &top), |(_, mapping), key| mapping.entry(key))?;
        let value = match fixed {
            Fixed::All(all) => all.to_string(),
            Fixed::Named(names) => list(names),
        };
        editor.put_first(scorer, Some(key), &format!("fixed: {value}"))?;
    }
    editor.splices.extend(changes.markers.iter().map(|marker| (marker.clone(), String::new())));
    editor.regroup(changes, in_front)?;

    let (mut splices, mut result, mut done) = (editor.splices, String::new(), 0);
    splices.sort_by_key(|(span, _)| (span.start, span.end));
    for (span, added) in splices {
        result += text.get(done..span.start)?;
        result += &added;
        done = span.end;
    }
    result += &text[done..];
    // A section that has gone leaves the empty lines on both its sides.
    Some(if text.contains("\n\n\n") { result } else { result.replace("\n\n\n", "\n\n") })
}

fn list(names: &[String]) -> String {
    format!("[{}]", names.iter().map(|name| scalar(name)).collect::<Vec<_>>().join(", "))
}

fn scalar(name: &str) -> String {
    let is_plain = is_name(&name.replace('-', "_")) && !["true", "false", "null"].contains(&&*name.to_lowercase());
    if is_plain { name.to_owned() } else { json!(name).to_string() }
}

struct Editor<'a> {
    text: &'a str,
    top: &'a Node,
    splices: Vec<(Range<usize>, String)>,
}

impl Editor<'_> {
    /// Adds an entry of one line to a mapping, whose own key is `key`.
    fn put_first(&mut self, mapping: &Node, key: Option<&Node>, entry: &str) -> Option<()> {
        let (at, added) = match mapping.children.first() {
            None if mapping.is_flow => (mapping.span.start + 1, entry.to_owned()),
            Some(first) if mapping.is_flow => (first.span.start, format!("{entry}, ")),
            first => {
                let start = first?.span.start;
                let at = key.map_or(line_start(self.text, start), |key| next_line(self.text, key.span.end));
                (at, indented(entry, column(self.text, start)))
            }
        };
        self.splices.push((at..at, added));
        Some(())
    }

    /// Takes the moved entries out of their sections, and writes the new sections beside those.
    fn regroup(&mut self, changes: &Changes, in_front: bool) -> Option<()> {
        let mut sections: IndexMap<&str, Vec<String>> = IndexMap::new();
        for name in &changes.public {
            sections.entry("public").or_default().push(format!("{}: {{means: {MEANING}}}", scalar(name)));
        }
        for ([section, key], [old_section, old_key]) in &changes.moves {
            let entry = self.take(self.top.entry(old_section)?.1, old_key, key)?;
            sections.entry(section).or_default().push(entry);
        }
        for (intent, name) in &changes.intents {
            sections.entry("intents").or_default().push(format!("{}: {name}", scalar(intent)));
        }
        let mut blocks: Vec<String> = sections.iter().map(|(name, entries)| self.section(name, entries)).collect();
        blocks.extend((!changes.exports.is_empty()).then(|| format!("exports: {}", list(&changes.exports))));
        if blocks.is_empty() {
            return Some(());
        }

        let mut old: Vec<_> =
            ["let", "picks"].into_iter().filter_map(|name| Some((name, self.top.entry(name)?))).collect();
        old.sort_by_key(|(_, (key, _))| key.span.start);
        let moved_from = |section: &str| changes.moves.iter().filter(|(_, [old, _])| old == section).count();
        let is_emptied = |name, section: &Node| moved_from(name) > 0 && moved_from(name) * 2 == section.children.len();
        for &(_, (key, section)) in old.iter().filter(|(name, (_, section))| is_emptied(name, section)) {
            self.drop_section(key, section);
        }
        let (name, (key, section)) = *old.iter().find(|(name, _)| moved_from(name) > 0).or(old.first())?;
        let (indent, stays) = (column(self.text, key.span.start), !is_emptied(name, section));
        let lines = indented(&blocks.join("\n\n"), indent);
        let (at, added) = match () {
            () if self.top.is_flow && stays && !in_front => (section.span.end, format!(", {}", blocks.join(", "))),
            () if self.top.is_flow => (key.span.start, format!("{}, ", blocks.join(", "))),
            () if stays && !in_front => (past_comments(self.text, section.span.end, indent + 1), format!("\n{lines}")),
            () => (line_start(self.text, key.span.start), if stays { lines + "\n" } else { lines }),
        };
        self.splices.push((at..at, added));
        Some(())
    }

    fn section(&self, name: &str, entries: &[String]) -> String {
        match self.top.is_flow {
            true => format!("{name}: {{{}}}", entries.join(", ")),
            false => format!("{name}:\n{}", indented(&entries.join("\n"), INDENT).trim_end()),
        }
    }

    /// Removes an entry, and gives its lines with their comments, under a new key and without indentation.
    fn take(&mut self, mapping: &Node, old_key: &str, new_key: &str) -> Option<String> {
        let (text, (key, value)) = (self.text, mapping.entry(old_key)?);
        if mapping.is_flow {
            self.splices.push((key.span.start..self.past_comma(value.span.end), String::new()));
            let value = text[key.span.end..value.span.end].trim_start().trim_start_matches(':');
            let lines: Vec<&str> = value.trim().lines().map(str::trim_start).collect();
            return Some(format!("{}: {}", scalar(new_key), lines.join("\n  ")));
        }
        let (indent, own_line) = (column(text, key.span.start), line_start(text, key.span.start));
        let is_about_it = |line: &&str| line.trim_start().starts_with('#') && line.find('#') == Some(indent);
        let comments =
            text[..own_line].split_inclusive('\n').rev().take_while(is_about_it).map(str::len).sum::<usize>();
        let span = own_line - comments..past_comments(text, value.span.end, indent + 1);
        let lines = [&text[span.start..key.span.start], &scalar(new_key), &text[key.span.end..span.end]].concat();
        self.splices.push((span, String::new()));
        let outdented =
            |line: &str| line[line.bytes().take(indent).take_while(|&byte| byte == b' ').count()..].to_owned();
        Some(lines.lines().map(outdented).collect::<Vec<_>>().join("\n"))
    }

    /// Removes what is left of a section whose entries are all taken, but for its comments.
    fn drop_section(&mut self, key: &Node, section: &Node) {
        let text = self.text;
        let whole = key.span.start..if section.is_flow { self.past_comma(section.span.end) } else { key.span.end + 1 };
        self.splices.retain(|(span, _)| span.is_empty() || !whole.contains(&span.start));
        // What stands in brackets between the entries is punctuation and comments.
        let entries = section.children.as_chunks().0.iter().map(|[key, value]| key.span.start..value.span.end);
        let (mut comments, mut from) = (String::new(), section.span.start);
        for entry in entries.chain(std::iter::once(whole.end..whole.end)).filter(|_| section.is_flow) {
            let found = text[from..entry.start].lines().filter_map(|line| line.find('#').map(|at| &line[at..]));
            comments.extend(found.map(|comment| format!("{comment}\n")));
            from = entry.end;
        }
        let rest = &text[whole.end..next_line(text, whole.end)];
        let span = match rest.trim() {
            "" if !self.top.is_flow => line_start(text, whole.start)..whole.end + rest.len(),
            _ => whole.start..whole.end + rest.len() - rest.trim_start_matches(' ').len(),
        };
        self.splices.push((span, comments));
    }

    fn past_comma(&self, end: usize) -> usize {
        let after = self.text[end..].trim_start().strip_prefix(',').map(|after| after.trim_start_matches(' '));
        after.map_or(end, |after| self.text.len() - after.len())
    }
}

/// Whole lines.
fn indented(text: &str, indent: usize) -> String {
    text.lines().map(|line| if line.is_empty() { "\n".to_owned() } else { format!("{:indent$}{line}\n", "") }).collect()
}
