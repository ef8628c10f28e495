//! The attributes of HTML and ARIA that SOM copies from a control, each in the type that its schema gives.

use serde_json::{Map, Value};

use super::model::Element;
use crate::page::{NodeId, Snapshot};
use crate::text::clip;

const LONGEST_VALUE: usize = 200;

#[derive(Clone, Copy)]
enum Kind {
    Text,
    NumberOrText,
    /// True by being there.
    Present,
    /// `true` or `false`, and else left out.
    Truth,
    TruthOrText,
}

const HTML: [(Kind, &str); 4] = [
    (
        Kind::Text,
        "name target rel accept autocomplete inputmode enterkeyhint autocapitalize dirname form list accesskey pattern \
         step popovertarget popovertargetaction commandfor command formmethod formenctype formtarget",
    ),
    (Kind::NumberOrText, "size tabindex minlength maxlength min max"),
    (Kind::Present, "readonly autofocus formnovalidate"),
    (Kind::TruthOrText, "download capture contenteditable spellcheck"),
];

const ARIA: [(Kind, &str); 3] = [
    (Kind::Truth, "expanded selected readonly disabled pressed busy multiline multiselectable"),
    (Kind::TruthOrText, "checked current haspopup invalid"),
    (
        Kind::Text,
        "controls placeholder autocomplete errormessage keyshortcuts roledescription orientation sort level posinset \
         setsize valuemin valuemax valuenow valuetext",
    ),
];

pub fn copy_attributes(tree: &Snapshot, node: NodeId, is_private: bool, element: &mut Element) {
    let mut aria = Map::new();
    for (name, written) in tree.attributes(node) {
        let (table, key, copies) = match name.strip_prefix("aria-") {
            Some("valuenow" | "valuetext") if is_private => continue,
            Some(state) => (&ARIA[..], state, &mut aria),
            None => (&HTML[..], &**name, &mut element.attrs),
        };
        let listed = table.iter().find(|(_, names)| names.split(' ').any(|name| name == key));
        copies.extend(listed.and_then(|(kind, _)| kind.read(written.trim())).map(|value| (key.to_owned(), value)));
    }
    element.set("aria", Some(aria).filter(|aria| !aria.is_empty()));
}

impl Kind {
    fn read(self, written: &str) -> Option<Value> {
        let text = || Some(clip(written, LONGEST_VALUE).into()).filter(|_| !written.is_empty());
        let truth = || written.to_ascii_lowercase().parse::<bool>().ok().map(Value::from);
        match self {
            Self::Text => text(),
            Self::NumberOrText => written.parse::<i64>().ok().map(Value::from).or_else(text),
            Self::Present => Some(true.into()),
            Self::Truth => truth(),
            Self::TruthOrText => truth().or_else(text).or(Some(true.into())),
        }
    }
}
