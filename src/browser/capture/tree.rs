//! Turns the tables of `DOMSnapshot.captureSnapshot` into one [`Snapshot`], with frames spliced in.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use html5ever::LocalName;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use url::Url;

use super::cut_end;
use super::lacks::Lacks;
use super::listeners::Listeners;
use crate::browser::page::Document;
use crate::page::{Builder, Handle, Live, Paint, Rect, Room, Snapshot, State, Style, WRITTEN_HREF};

/// The computed styles to ask for. Each one costs time on every node.
pub const STYLES: [&str; 18] = [
    "display",
    "visibility",
    "opacity",
    "overflow",
    "position",
    "cursor",
    "text-decoration-line",
    "font-size",
    "pointer-events",
    "content-visibility",
    "overlay",
    "clip",
    "clip-path",
    "-webkit-text-fill-color",
    "background-color",
    "background-image",
    "text-shadow",
    "filter",
];

/// Text fainter than this cannot be read.
const MIN_OPACITY: f32 = 0.05;

const ELEMENT: u8 = 1;
const TEXT: u8 = 3;

/// The documents of one process.
pub struct Part {
    pub capture: Capture,
    pub listeners: Listeners,
    /// The `iframe` in another part that holds this one.
    pub owner: Option<Handle>,
}

#[derive(Deserialize, Default)]
pub struct Capture {
    documents: Vec<Tables>,
    strings: Vec<Box<str>>,
}

impl Capture {
    /// The backend node ids of the documents themselves, which a snapshot has no nodes for.
    pub fn document_nodes(&self) -> impl Iterator<Item = i64> {
        self.documents.iter().filter_map(|tables| tables.nodes.backend_node_id.first().copied())
    }

    fn add_room(&self, mut room: Room) -> Room {
        let length = |text: &Text| self.strings.get(*text as usize).map_or(0, |text| text.len());
        for Nodes { node_value, attributes, .. } in self.documents.iter().map(|tables| &tables.nodes) {
            let values = attributes.iter().flat_map(|pairs| pairs.iter().skip(1).step_by(2));
            room.nodes += node_value.len();
            room.attributes += values.clone().count();
            room.bytes += node_value.iter().chain(values).map(length).sum::<usize>();
        }
        room
    }
}

/// A place in [`Capture::strings`], or -1 for the empty string.
type Text = i32;

#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
struct Tables {
    frame_id: Text,
    #[serde(rename = "baseURL")]
    base_url: Text,
    nodes: Nodes,
    layout: Layout,
    scroll_offset_x: f32,
    scroll_offset_y: f32,
}

#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
struct Nodes {
    parent_index: Vec<i32>,
    node_type: Vec<u8>,
    node_name: Vec<Text>,
    node_value: Vec<Text>,
    backend_node_id: Vec<i64>,
    attributes: Vec<Box<[Text]>>,
    shadow_root_type: Sparse,
    text_value: Sparse,
    input_value: Sparse,
    input_checked: Sparse,
    option_selected: Sparse,
    content_document_index: Sparse,
    pseudo_type: Sparse,
    is_clickable: Sparse,
}

/// A column that few nodes have, in node order.
#[derive(Deserialize, Default)]
#[serde(default)]
struct Sparse {
    index: Vec<usize>,
    value: Vec<i32>,
}

impl Sparse {
    fn has(&self, node: usize) -> bool {
        self.index.binary_search(&node).is_ok()
    }

    fn get(&self, node: usize) -> Option<i32> {
        self.value.get(self.index.binary_search(&node).ok()?).copied()
    }
}

#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
struct Layout {
    node_index: Vec<usize>,
    styles: Vec<Box<[Text]>>,
    bounds: Vec<[f32; 4]>,
    text: Vec<Text>,
    paint_orders: Vec<u32>,
}

/// What the capture does not tell.
pub struct Untold {
    /// The browser's validation messages, by field.
    pub refusals: HashMap<Handle, String>,
    /// The documents that are in design mode.
    pub designed: HashSet<u32>,
    pub lacks: Lacks,
}

/// Gives the snapshot, and one node from inside each closed shadow root.
pub fn build(
    parts: &[Part],
    documents: &[Document],
    untold: &Untold,
    url: Option<Url>,
    status: Option<u16>,
) -> (Snapshot, Vec<Handle>) {
    let top = parts.first().and_then(|part| Source::new(part, 0, documents, None));
    let viewport = top
        .as_ref()
        .and_then(|top| Some(Rect { x: top.tables.scroll_offset_x, y: top.tables.scroll_offset_y, ..top.rect(0)? }));
    let mut builder = Builder::new(url, status, Some(viewport.unwrap_or_default()));
    builder.reserve(parts.iter().fold(Room::default(), |room, part| part.capture.add_room(room)));
    let mut splicer = Splicer { parts, documents, untold, builder, closed_roots: Vec::new() };
    if let Some(top) = top {
        splicer.add(&top);
    }
    splicer.builder.note_lacks(&untold.lacks.notes);
    (splicer.builder.finish(), splicer.closed_roots)
}

struct Splicer<'a> {
    parts: &'a [Part],
    documents: &'a [Document],
    untold: &'a Untold,
    builder: Builder,
    closed_roots: Vec<Handle>,
}

impl<'a> Splicer<'a> {
    fn add(&mut self, source: &Source<'a>) {
        let nodes = &source.tables.nodes;
        let mut names = FxHashMap::default();
        let mut name = |text: Text| -> LocalName {
            names.entry(text).or_insert_with(|| LocalName::from(source.string(text).to_ascii_lowercase())).clone()
        };
        let mut open = Vec::new();
        let frame_base = source.layer.and_then(|_| Url::parse(source.string(source.tables.base_url)).ok());
        // Pseudo-elements are left out, but a background of theirs may be what the element's text stands on.
        let pseudos =
            nodes.pseudo_type.index.iter().filter(|&&pseudo| source.live(pseudo).style.paint.has_background());
        let painted_over: HashSet<i32> =
            pseudos.filter_map(|&pseudo| nodes.parent_index.get(pseudo).copied()).collect();
        let mut generated = source.generated_texts();
        let mut closed_hosts = HashSet::new();
        let kept = if self.untold.lacks.cut.contains(&source.number) { source.cut_end() } else { HashMap::new() };
        for (node, &parent) in nodes.parent_index.iter().enumerate() {
            if nodes.pseudo_type.has(node) {
                continue;
            }
            while open.pop_if(|last| *last != parent).is_some() {
                self.builder.close();
            }
            match nodes.node_type[node] {
                TEXT => {
                    let text = source.string(nodes.node_value[node]);
                    self.builder.text(kept.get(&node).map_or(text, |&length| &text[..length]), Some(source.live(node)));
                }
                ELEMENT => {
                    let mut live = source.live(node);
                    live.style.paint.pictured |= painted_over.contains(&(node as i32));
                    live.state.refusal = self.untold.refusals.get(&live.handle).cloned();
                    live.state.generated = generated.remove(&(node as i32)).map(Into::into);
                    let frame = self.frame(source, node, &live);
                    if source.is_closed(node) && !source.is_closed(parent as usize) && closed_hosts.insert(parent) {
                        self.closed_roots.push(live.handle);
                    }
                    let tag = name(nodes.node_name[node]);
                    let attributes =
                        nodes.attributes[node].chunks_exact(2).map(|pair| (name(pair[0]), source.string(pair[1])));
                    let is_designed = &*tag == "body" && self.untold.designed.contains(&source.number);
                    let editable = is_designed.then(|| (LocalName::from("contenteditable"), "true"));
                    if let Some(base) = &frame_base {
                        let own = in_frame(&tag, attributes.chain(editable), base);
                        self.builder.open(tag, own.iter().map(|(name, value)| (name.clone(), &**value)), Some(live));
                    } else {
                        self.builder.open(tag, attributes.chain(editable), Some(live));
                    }
                    open.push(node as i32);
                    frame.iter().for_each(|frame| self.add(frame));
                }
                _ => {}
            }
        }
        open.iter().for_each(|_| self.builder.close());
    }

    /// The document inside an element, from this process or another.
    fn frame(&self, source: &Source<'a>, node: usize, live: &Live) -> Option<Source<'a>> {
        let (part, index) = match source.tables.nodes.content_document_index.get(node) {
            Some(index) => (source.part, index as usize),
            None => (self.parts.iter().find(|part| part.owner == Some(live.handle))?, 0),
        };
        Source::new(part, index, self.documents, Some(live))
    }
}

/// A frame's addresses are made absolute, since a snapshot has one base.
fn in_frame<'a>(
    tag: &str,
    attributes: impl Iterator<Item = (LocalName, &'a str)>,
    base: &Url,
) -> Vec<(LocalName, Cow<'a, str>)> {
    let (mut all, mut written) = (Vec::new(), None);
    for (name, value) in attributes.filter(|_| tag != "base") {
        let is_address = matches!(&*name, "href" | "src" | "action") && !value.is_empty() && !value.starts_with('#');
        let absolute = (is_address && Url::parse(value).is_err()).then(|| base.join(value).ok()).flatten();
        if absolute.is_some() && &*name == "href" {
            written = Some((LocalName::from(WRITTEN_HREF), Cow::from(value)));
        }
        all.push((name, absolute.map_or(Cow::from(value), |url| String::from(url).into())));
    }
    all.extend(written);
    all
}

/// One document of a capture, and where it lies in the top one.
struct Source<'a> {
    part: &'a Part,
    tables: &'a Tables,
    number: u32,
    /// Each node's row in the layout table.
    rows: Vec<Option<u32>>,
    offset: (f32, f32),
    /// The layer of the `iframe`. Paint order means nothing from one document to the next.
    layer: Option<u32>,
    /// Most nodes have the computed styles of some other.
    styles: RefCell<FxHashMap<&'a [Text], Style>>,
}

impl<'a> Source<'a> {
    fn new(part: &'a Part, index: usize, documents: &[Document], owner: Option<&Live>) -> Option<Self> {
        let tables = part.capture.documents.get(index)?;
        let frame = part.capture.strings.get(tables.frame_id as usize)?;
        let document = documents.iter().find(|document| document.frame == **frame)?;
        if owner.is_some() && document.unreachable.is_some() {
            return None;
        }
        let mut rows = vec![None; tables.nodes.parent_index.len()];
        for (row, &node) in tables.layout.node_index.iter().enumerate().rev() {
            *rows.get_mut(node)? = Some(row as u32);
        }
        let mut source = Self {
            part,
            tables,
            number: document.number,
            rows,
            offset: (0.0, 0.0),
            layer: None,
            styles: RefCell::default(),
        };
        if let Some(owner) = owner {
            let (outer, inner) = (owner.rect?, source.rect(0)?);
            // What the element has beyond its viewport is border and padding, taken as even.
            let edge = ((outer.height - inner.height).min(outer.width - inner.width) / 2.0).max(0.0);
            source.offset = (outer.x + edge - tables.scroll_offset_x, outer.y + edge - tables.scroll_offset_y);
            source.layer = Some(owner.layer);
        }
        Some(source)
    }

    fn string(&self, text: Text) -> &'a str {
        self.part.capture.strings.get(text as usize).map_or("", |text| text)
    }

    fn is_closed(&self, node: usize) -> bool {
        self.tables.nodes.shadow_root_type.get(node).is_some_and(|kind| self.string(kind) == "closed")
    }

    /// How much to keep of the last texts, if the document breaks off.
    fn cut_end(&self) -> HashMap<usize, usize> {
        let nodes = &self.tables.nodes;
        let described = nodes.parent_index.iter().enumerate().map(|(node, &parent)| {
            let Live { rect, style, .. } = self.live(node);
            cut_end::Node {
                parent: usize::try_from(parent).ok(),
                name: self.string(nodes.node_name[node]),
                text: if nodes.node_type[node] == TEXT { self.string(nodes.node_value[node]) } else { "" },
                is_aside: style.fixed || style.absolute || rect.is_none(),
            }
        });
        cut_end::kept_lengths(&described.collect::<Vec<_>>())
    }

    /// The words that `::before` and `::after` draw, by element.
    fn generated_texts(&self) -> FxHashMap<i32, String> {
        let Tables { nodes, layout, .. } = self.tables;
        let mut texts: FxHashMap<i32, String> = FxHashMap::default();
        for (&node, &text) in layout.node_index.iter().zip(&layout.text) {
            let words = self.string(text);
            let is_generated =
                || nodes.pseudo_type.get(node).is_some_and(|kind| matches!(self.string(kind), "before" | "after"));
            if words.contains(char::is_alphanumeric) && is_generated() {
                texts.entry(nodes.parent_index[node]).or_default().push_str(words);
            }
        }
        texts
    }

    fn row(&self, node: usize) -> Option<usize> {
        self.rows.get(node).copied().flatten().map(|row| row as usize)
    }

    fn rect(&self, node: usize) -> Option<Rect> {
        let &[x, y, width, height] = self.tables.layout.bounds.get(self.row(node)?)?;
        Some(Rect { x: x + self.offset.0, y: y + self.offset.1, width, height })
    }

    fn live(&self, node: usize) -> Live {
        let Tables { nodes, layout, .. } = self.tables;
        let handle = Handle { document: self.number, node: nodes.backend_node_id[node] };
        let row = self.row(node);
        let heard = self.part.listeners.state(handle.node);
        let state = State {
            value: nodes
                .input_value
                .get(node)
                .or_else(|| nodes.text_value.get(node))
                .map(|text| self.string(text).to_owned()),
            checked: nodes.input_checked.has(node) || nodes.option_selected.has(node),
            listens: nodes.is_clickable.has(node) || heard.listens,
            ..heard
        };
        let style = |values: &'a [Text]| {
            self.styles.borrow_mut().entry(values).or_insert_with(|| self.style(values).unwrap_or_default()).clone()
        };
        Live {
            handle,
            rect: self.rect(node),
            layer: self.layer.or_else(|| layout.paint_orders.get(row?).copied()).unwrap_or_default(),
            style: row.and_then(|row| Some(style(layout.styles.get(row)?))).unwrap_or_default(),
            state,
        }
    }

    fn style(&self, values: &[Text]) -> Option<Style> {
        let values = <[Text; STYLES.len()]>::try_from(values).ok()?.map(|text| self.string(text));
        let [
            display,
            visibility,
            opacity,
            overflow,
            position,
            cursor,
            line,
            size,
            events,
            content,
            overlay,
            clip,
            path,
            ink,
            paper,
            image,
            shadow,
            filter,
        ] = values;
        let filtered = filter.split_once("opacity(").and_then(|(_, rest)| rest.split(')').next());
        let opacity: f32 =
            [Some(opacity), filtered].into_iter().flatten().filter_map(|part| part.parse::<f32>().ok()).product();
        Some(Style {
            inline: display.starts_with("inline"),
            invisible: visibility != "visible",
            transparent: opacity < MIN_OPACITY,
            clips: overflow != "visible",
            scrolls: overflow.contains("auto") || overflow.contains("scroll"),
            // In a drawing, a group that is not displayed still has boxes.
            clipped: clips_all(clip, path) || display == "none",
            fixed: position == "fixed",
            absolute: position == "absolute",
            pointer: cursor == "pointer",
            text_cursor: cursor == "text",
            grab: matches!(cursor, "grab" | "grabbing" | "move" | "all-scroll"),
            untouchable: events == "none",
            deferred: content == "auto",
            topmost: overlay == "auto",
            paint: Paint::computed(ink, paper, image, shadow),
            fade: 1.0 - opacity,
            struck: line.contains("line-through"),
            font_size: size.trim_end_matches("px").parse().ok(),
        })
    }
}

/// Whether a computed `clip` or `clip-path` leaves nothing to see.
fn clips_all(clip: &str, path: &str) -> bool {
    let numbers = |text: &str| -> Vec<f32> {
        text.split([',', ' ', ')']).filter_map(|part| part.trim_end_matches("px").parse().ok()).collect()
    };
    let by_rect = clip.strip_prefix("rect(").is_some_and(
        |sides| matches!(numbers(sides)[..], [top, right, bottom, left] if bottom - top <= 1.0 || right - left <= 1.0),
    );
    let corners = path.strip_prefix("polygon(").map(|corners| numbers(&corners.replace('%', ""))).unwrap_or_default();
    let is_flat =
        |axis: usize| corners.len() > 2 && corners.iter().skip(axis).step_by(2).all(|at| *at == corners[axis]);
    by_rect
        || is_flat(0)
        || is_flat(1)
        || matches!(path, "inset(50%)" | "inset(100%)")
        || path.starts_with("circle(0px")
        || path.starts_with("circle(0%")
}
