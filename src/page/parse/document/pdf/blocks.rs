//! Turns the lines that the extractor gives for a page into HTML.
//!
//! They look like Markdown, but nothing in them is escaped: a Markdown parser would make `2*3*4` read 234, and would
//! number a list anew.

use std::sync::LazyLock;

use regex::Regex;

use super::breaks::BREAK;
use super::tables::{Rows, Tables};
use crate::page::parse::document::html::{code, escape};

const FENCE: &str = "```";

/// The dots that lead from an entry of a table of contents to its page.
static LEADER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?: ?\.){6,} ?").expect("the pattern is valid"));

pub fn html(markdown: &str, tables: &Tables) -> String {
    let (mut html, mut lines) = (String::new(), markdown.lines().peekable());
    while let Some(line) = lines.next() {
        let is_rule = |next: &&str| next.starts_with("|---") && next.chars().all(|sign| matches!(sign, '|' | '-'));
        let level = line.bytes().take_while(|&byte| byte == b'#').count();
        if line == FENCE {
            html += &code(
                None,
                &lines.by_ref().take_while(|line| *line != FENCE).collect::<Vec<_>>().join("\n").replace(BREAK, " "),
            );
        } else if line.starts_with('|') && lines.next_if(is_rule).is_some() {
            let body = std::iter::from_fn(|| lines.next_if(|next| next.starts_with('|')));
            html +=
                &table(&tables.mended(
                    std::iter::once(line).chain(body).map(|row| tables.cells(&row.replace(BREAK, " "))).collect(),
                ));
        } else if let (1..=6, Some(heading)) = (level, line[level..].strip_prefix(' ')) {
            html += &format!("<h{level}>{}</h{level}>\n", inline(&heading.replace(BREAK, " ")));
        } else if let Some((tag, number, _)) = item(line) {
            html += &number.map_or_else(|| "<ul>".to_owned(), |number| format!("<ol start=\"{number}\">"));
            let mut next = item(line);
            while let Some((_, number, text)) = next {
                html += &format!("<li>{}</li>\n", inline(text));
                let goes_on = |line: &&str| item(line).is_some_and(|(_, own, _)| own == number.map(|last| last + 1));
                next = lines.next_if(goes_on).and_then(item);
            }
            html += &format!("</{tag}>\n");
        } else if !line.trim().is_empty() {
            html += &format!("<p>{}</p>\n", inline(line));
        }
    }
    html
}

/// The tag of a line's list, its number there, and its text.
fn item(line: &str) -> Option<(&'static str, Option<u32>, &str)> {
    if let Some(text) = line.strip_prefix("- ") {
        return Some(("ul", None, text));
    }
    let (digits, text) = line.split_once(". ")?;
    let number = digits.parse::<u16>().ok().filter(|number| number.to_string() == digits)?;
    Some(("ol", Some(number.into()), text))
}

fn table(rows: &Rows) -> String {
    let mut html = String::from("<table>");
    for (place, row) in rows.iter().enumerate() {
        let tag = if place == 0 { "th" } else { "td" };
        let cells: String = row.iter().map(|cell| format!("<{tag}>{}</{tag}>", inline(cell))).collect();
        html += &format!("<tr>{cells}</tr>\n");
    }
    html + "</table>\n"
}

/// The extractor's own tags come in pairs. An underline says nothing.
fn inline(text: &str) -> String {
    let mut html = escape(&LEADER.replace_all(text, " ... ")).replace(BREAK, "<br>");
    for tag in ["sup", "sub", "s", "u"] {
        let (start, end) = (format!("&lt;{tag}&gt;"), format!("&lt;/{tag}&gt;"));
        if html.matches(&start).count() == html.matches(&end).count() {
            let mark = |slash: &str| if tag == "u" { String::new() } else { format!("<{slash}{tag}>") };
            html = html.replace(&start, &mark("")).replace(&end, &mark("/"));
        }
    }
    html
}
