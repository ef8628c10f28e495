//! Cuts an answer to a budget or to the line that a client can read, and says so in it.

use serde::Serialize;
use serde_json::Value;

use super::narrow::narrowed;
use crate::render::som::{Element, Region, Som};
use crate::text::{clip, count_tokens};

/// A text this short is kept whole or left out.
const SHORTEST_CUT: usize = 200;
const ASYNC_LIMIT: &str = "the 64 KiB that the async SDK can read";

#[derive(Clone, Copy, Default)]
pub struct Room {
    pub tokens: Option<usize>,
    /// As the answer stands in a JSON string.
    pub bytes: Option<usize>,
}

impl Room {
    /// How much of the room a value takes, where 1 is all.
    fn share(self, value: &impl Serialize) -> f64 {
        let json = serde_json::to_string(value).unwrap_or_default();
        // The SDK reckons four bytes to a token, and a model may need more.
        let tokens = self.tokens.map(|most| count_tokens(&json).max(json.len() / 4) as f64 / most.max(1) as f64);
        let bytes = self.bytes.map(|most| quoted_size(&json) as f64 / most as f64);
        tokens.into_iter().chain(bytes).fold(0.0, f64::max)
    }
}

pub fn quoted_size(text: &str) -> usize {
    Value::from(text).to_string().len()
}

/// Fields, buttons and headings are kept first, and what surrounds the content last. The last element tells of the cut.
pub fn som(whole: Som, room: Room) -> Som {
    let whole = narrowed(whole);
    if room.share(&whole) <= 1.0 {
        return whole;
    }
    let mut free = 1.0 - room.share(&cut(&whole, room, 0.0));
    loop {
        let som = cut(&whole, room, free);
        // Tokens do not quite add up.
        if free <= 0.0 || room.share(&som) <= 1.0 {
            return som;
        }
        free -= 0.05;
    }
}

fn cut(whole: &Som, room: Room, mut free: f64) -> Som {
    let mut regions: Vec<_> =
        whole.regions.iter().map(|region| Region { elements: Vec::new(), ..region.clone() }).collect();
    let all =
        whole.regions.iter().enumerate().flat_map(|(at, region)| region.elements.iter().map(move |own| (at, own)));
    let mut ranked: Vec<_> = all.enumerate().collect();
    ranked.sort_by_key(|(_, (at, element))| rank(&regions[*at], element));
    let (mut kept, mut is_begun, mut shortened) = (Vec::new(), vec![false; regions.len()], 0);
    for (place, (at, element)) in ranked {
        let (mut short, opening) = (element.clone(), if is_begun[at] { 0.0 } else { room.share(&regions[at]) });
        while opening + room.share(&short) > free && halve(&mut short) {}
        let share = opening + room.share(&short);
        if share <= free {
            (free, is_begun[at]) = (free - share, true);
            shortened += usize::from(short != *element);
            kept.push((place, at, short));
        }
    }
    let dropped = whole.meta.element_count - kept.len();
    kept.sort_by_key(|(place, ..)| *place);
    kept.into_iter().for_each(|(_, at, element)| regions[at].elements.push(element));

    let limit = room.tokens.map_or(ASYNC_LIMIT.into(), |tokens| format!("a budget of {tokens} tokens"));
    let data = if whole.structured_data.is_some() { ", no structured data" } else { "" };
    let text = format!("[truncated to fit {limit}: {dropped} more elements dropped, {shortened} shortened{data}]");
    let note = Element { id: "e_truncated".into(), role: "paragraph", text: Some(text), ..Element::default() };
    regions.push(Region { id: "r_truncated".into(), role: "content", elements: vec![note], ..Region::default() });
    let mut som = Som::new(whole.url.clone(), clip(&whole.title, SHORTEST_CUT), whole.lang.clone(), regions);
    som.meta = whole.meta;
    som.counted()
}

fn rank(region: &Region, element: &Element) -> u8 {
    match (region.role, element.role) {
        (_, "heading") => 0,
        (_, role) if role != "link" && !element.actions.is_empty() => 0,
        ("main" | "dialog" | "form" | "content", _) => 1,
        _ => 2,
    }
}

/// False if it cannot be made shorter.
fn halve(element: &mut Element) -> bool {
    for name in ["rows", "items", "options"] {
        if let Some(Value::Array(entries)) = element.attrs.get_mut(name)
            && entries.len() > 1
        {
            entries.truncate(entries.len() / 2);
            return true;
        }
    }
    let long = element.text.as_mut().filter(|text| text.chars().nth(SHORTEST_CUT).is_some());
    long.map(|text| *text = clip(text, text.chars().count() / 2)).is_some()
}

/// A text is cut at the end of a line where it has one, and its last line tells of the cut.
pub fn text(text: String, bytes: Option<usize>) -> String {
    let Some(bytes) = bytes.filter(|&bytes| quoted_size(&text) > bytes) else { return text };
    let mut kept = &*text;
    while quoted_size(kept) > bytes {
        kept = &kept[..kept.floor_char_boundary(bytes.min(kept.len() * 15 / 16))];
    }
    let kept = kept.rsplit_once('\n').map(|(lines, _)| lines).filter(|lines| lines.len() > bytes / 2).unwrap_or(kept);
    format!("{kept}\n[truncated to fit {ASYNC_LIMIT}: {} more characters]", text[kept.len()..].chars().count())
}
