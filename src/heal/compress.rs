//! The cleaned page with a number on each control, and the list of those controls, in shadow-web's shape.

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::label::{MAX_LABEL_CHARS, kind_of};
use crate::engine::{Action, Analysis};
use crate::render::marked_html;
use crate::{Browser, Options, PageError, Snapshot};

/// The mark by which shadow-web's client finds an element of its capture again.
const BINDING: &str = "data-sw-bind";
const MAX_HREF_CHARS: usize = 300;
const MAX_PLACEHOLDER_CHARS: usize = 200;

pub fn compress(html: &str, browser: &Browser) -> Result<Value, PageError> {
    let mut page = match Snapshot::from_html_within(html, None, &browser.options().limits) {
        Err(PageError::Empty) => return Ok(json!({"clean_html": "", "action_map": [], "groups": []})),
        read => read?,
    };
    page.rewrite(|text| browser.options().secrets.conceal(text));
    let analysis = Analysis::new(&page, &browser.packs().current(), &Options::default());
    let (names, mut groups, mut count) = (analysis.control_groups(), IndexMap::<_, Vec<_>>::new(), 0_usize);
    // Listed as they are written, so that each entry has its mark and each mark its entry.
    let clean = marked_html(&analysis, &mut |control| {
        count += 1;
        let (id, group) = (count.to_string(), names.name_of(control.node));
        groups.entry(group).or_default().push(entry(&page, control, &id, group));
        let binding = page.attr(control.node, BINDING).map(|binding| (BINDING, binding.to_owned()));
        [("data-sid", id)].into_iter().chain(binding).collect()
    });
    let actions: Vec<_> = groups.values().flatten().collect();
    let groups: Vec<_> = groups.iter().map(|(name, elements)| json!({"name": name, "elements": elements})).collect();
    Ok(json!({"clean_html": clean, "action_map": actions, "groups": groups}))
}

/// A key with no value is left out.
fn entry(page: &Snapshot, control: &Action, id: &str, group: &str) -> Value {
    let attr = |name| page.attr(control.node, name).unwrap_or_default();
    let start = |text: &str, chars| text.chars().take(chars).collect::<String>();
    // A script's address is left out, as in the cleaned page.
    let href = Some(attr("href")).filter(|href| href.starts_with('#') || control.href.is_some());
    let keys = [
        ("id", id.to_owned()),
        ("type", kind_of(page, control.node)),
        ("label", start(&control.name, MAX_LABEL_CHARS)),
        ("href", start(href.unwrap_or_default(), MAX_HREF_CHARS)),
        ("placeholder", start(attr("placeholder"), MAX_PLACEHOLDER_CHARS)),
        ("bind_id", start(attr(BINDING), MAX_LABEL_CHARS)),
        ("group", group.to_owned()),
    ];
    keys.into_iter().filter(|(_, value)| !value.is_empty()).collect()
}
