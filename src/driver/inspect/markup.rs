//! Writes an element of a snapshot as indented HTML. Shadow trees and frames stand where they show.

use crate::driver::privacy::{BLANK, is_confidential};
use crate::page::{NodeId, Snapshot, VOID_TAGS, WRITTEN_HREF};

pub fn html(page: &Snapshot, root: NodeId) -> String {
    let (mut lines, mut open) = (Vec::new(), Vec::new());
    let mut put = |depth: usize, line: &str| lines.push(format!("{}{line}", "  ".repeat(depth.min(20))));
    let mut node = root;
    loop {
        while let Some(ended) = open.pop_if(|outer| page.end(*outer) <= node) {
            put(open.len(), &format!("</{}>", page.tag(ended)));
        }
        if node >= page.end(root) {
            break;
        }
        let tag = page.tag(node);
        let is_leaf = page.descendants(node).all(|inner| !page.is_element(inner));
        if !page.is_element(node) {
            let text = content(page, node);
            (!text.is_empty()).then(|| put(open.len(), &text));
        } else if VOID_TAGS.contains(&tag) {
            put(open.len(), &start_tag(page, node));
        } else if is_leaf {
            put(open.len(), &format!("{}{}</{tag}>", start_tag(page, node), content(page, node)));
        } else {
            put(open.len(), &start_tag(page, node));
            open.push(node);
        }
        node = if open.last() == Some(&node) { node + 1 } else { page.end(node) };
    }
    lines.join("\n")
}

fn content(page: &Snapshot, node: NodeId) -> String {
    let text = page.own_text(node).map_or_else(|| page.source_text(node), Into::into);
    match page.tag(node) {
        "script" | "style" => text.trim().into(),
        "textarea" if !text.is_empty() && is_confidential(page, node) => BLANK.into(),
        _ => html_escape::encode_text(text.trim()).into_owned(),
    }
}

pub fn start_tag(page: &Snapshot, node: NodeId) -> String {
    let attribute = |(name, value): (&html5ever::LocalName, &str)| match &**name {
        WRITTEN_HREF => String::new(),
        name if value.is_empty() => format!(" {name}"),
        name @ ("value" | "content") if is_confidential(page, node) => format!(" {name}=\"{BLANK}\""),
        name => format!(" {name}=\"{}\"", value.replace('"', "&quot;")),
    };
    format!("<{}{}>", page.tag(node), page.attributes(node).map(attribute).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::page::Selector;

    #[test]
    fn elements_nest_and_confidential_values_are_blank() {
        let source = "<form><p>A &lt; <b>b</b></p><input type=password value=x><input name=_csrf value=y></form><hr>";
        let page = Snapshot::from_html(source, None).unwrap();
        assert_eq!(
            html(&page, Selector::parse("form").unwrap().select(&page)[0]),
            "<form>\n  <p>\n    A &lt;\n    <b>b</b>\n  </p>\n  <input type=\"password\" value=\"***\">\n  \
             <input name=\"_csrf\" value=\"***\">\n</form>"
        );
    }
}
