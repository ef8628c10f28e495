//! Copies a parsed page into a snapshot as a browser shows it: with its frames, style sheets and shadow trees in place.

use std::collections::HashMap;

use ego_tree::{NodeId, NodeRef};
use html5ever::{LocalName, local_name};
use scraper::node::Element;
use scraper::{Html, Node};
use url::Url;

use super::parts::{Part, Parts, linked_sheet};
use super::tokenize::{Syntax, tree_of};
use crate::page::parse::error::PageError;
use crate::page::parse::limits::Limits;
use crate::page::snapshot::{Builder, FILLED_SLOT, Room, SHADOW_ROOT, Snapshot};

const MAX_FRAME_DEPTH: usize = 8;
/// The elements that can have a shadow tree, besides custom ones.
const HOSTS: &str = "article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span";

type Source<'t> = NodeRef<'t, Node>;

enum Step<'t> {
    /// A node, and the host of the shadow tree that it is in, by its place among the hosts.
    Add(Source<'t>, Option<usize>),
    Close,
}

/// An element with a shadow tree.
struct Host<'t> {
    root: NodeId,
    /// Its own children, by the slot that they ask for.
    waiting: HashMap<&'t str, Vec<Source<'t>>>,
    /// The host of the tree that it is in itself.
    outer: Option<usize>,
}

struct Composer<'p> {
    builder: Builder,
    parts: &'p Parts,
    limits: &'p Limits,
    depth: usize,
    nodes: usize,
    /// The frames that are being copied, outermost first.
    frames: Vec<&'p Part>,
    /// How many more bytes of frames, and of sheets, may be copied. One part may be used many times.
    frame_room: usize,
    sheet_room: usize,
}

pub fn compose(
    html: &str,
    syntax: Syntax,
    url: Option<Url>,
    parts: &Parts,
    limits: &Limits,
) -> Result<Snapshot, PageError> {
    let parsed = tree_of(html, syntax, limits)?;
    let (mut builder, nodes) = (Builder::new(url, None, None), parsed.tree.nodes().len());
    builder.reserve(Room { nodes, attributes: nodes, bytes: html.len() });
    let (frame_room, sheet_room) = (limits.bytes, limits.bytes / 2);
    let mut composer = Composer { builder, parts, limits, depth: 0, nodes, frames: Vec::new(), frame_room, sheet_room };
    composer.add_page(&parsed, parts.base.clone())?;
    Ok(composer.builder.finish().with_node_limit(limits.nodes))
}

impl<'p> Composer<'p> {
    fn add_page(&mut self, page: &Html, mut base: Option<Url>) -> Result<(), PageError> {
        let (mut steps, mut hosts) = (Vec::new(), Vec::<Host>::new());
        push_all(&mut steps, page.tree.root().children(), None);
        while let Some(step) = steps.pop() {
            let Step::Add(node, host) = step else {
                self.builder.close();
                self.depth -= 1;
                continue;
            };
            let element = match node.value() {
                Node::Text(text) => {
                    self.builder.text(text, None);
                    continue;
                }
                Node::Element(element) => element,
                Node::Fragment => {
                    push_all(&mut steps, node.children(), host);
                    continue;
                }
                _ => continue,
            };
            self.depth += 1;
            if self.depth > self.limits.depth {
                return Err(PageError::TooDeep(self.limits.depth));
            }
            steps.push(Step::Close);
            if !self.parts.by_address.is_empty() && self.add_from_parts(node, element, &mut base)? {
                continue;
            }

            let (mut mark, tag) = (None, &element.name.local);
            if *tag == local_name!("template") {
                // Its content shows only as a shadow tree.
                if host.is_some_and(|host| hosts[host].root == node.id()) {
                    mark = element.attr(SHADOW_ROOT).is_none().then_some(SHADOW_ROOT);
                    push_all(&mut steps, node.children(), host);
                }
            } else if *tag == local_name!("slot")
                && let Some(host) = host.map(|host| &mut hosts[host])
                && let Some(assigned) = host.waiting.remove(element.attr("name").unwrap_or_default())
            {
                mark = Some(FILLED_SLOT);
                push_all(&mut steps, assigned.into_iter(), host.outer);
            } else if let Some(root) = shadow_root_of(node, element) {
                hosts.push(Host { root: root.id(), waiting: by_slot(node, root), outer: host });
                steps.push(Step::Add(root, Some(hosts.len() - 1)));
            } else {
                push_all(&mut steps, node.children(), host);
            }
            self.open(element, mark, base.as_ref());
        }
        Ok(())
    }

    /// A frame's addresses are made absolute, since a snapshot has one base.
    fn open(&mut self, element: &Element, mark: Option<&str>, base: Option<&Url>) {
        let own = element.attrs.iter().map(|(name, value)| (lower_case(&name.local), &**value));
        let (tag, own) = (lower_case(&element.name.local), own.chain(mark.map(|mark| (mark.into(), ""))));
        let Some(base) = base.filter(|_| !self.frames.is_empty()) else { return self.builder.open(tag, own, None) };
        let absolute = |(name, value): (LocalName, &str)| {
            let url = matches!(&*name, "href" | "src" | "action").then(|| base.join(value).ok()).flatten();
            (name, url.map_or_else(|| value.to_owned(), String::from))
        };
        let own: Vec<_> = own.map(absolute).collect();
        self.builder.open(tag, own.iter().map(|(name, value)| (name.clone(), &**value)), None);
    }

    /// Opens an element that stands for a saved part, with that part inside it. False if it is no such element.
    fn add_from_parts(&mut self, node: Source, element: &Element, base: &mut Option<Url>) -> Result<bool, PageError> {
        let parts = self.parts;
        let part = |attribute| parts.get(base.as_ref(), element.attr(attribute)?);
        match element.name() {
            "base" => {
                let declared = element.attr("href").and_then(|href| super::resolve(base.as_ref(), href));
                *base = declared.or(base.take());
                if self.frames.is_empty() {
                    return Ok(false);
                }
                self.builder.open(local_name!("base"), [], None);
            }
            "style" => {
                let sheet: String = node.children().filter_map(|child| Some(&**child.value().as_text()?)).collect();
                self.add_sheet(element, element.attr("media"), &sheet, base.as_ref());
            }
            "link" => {
                let sheet = part("href").filter(|part| !part.is_page && part.text.len() < self.sheet_room);
                let Some((sheet, (_, media))) = sheet.zip(linked_sheet(|name| element.attr(name))) else {
                    return Ok(false);
                };
                self.sheet_room -= sheet.text.len();
                self.add_sheet(element, media, &sheet.text, sheet.base.as_ref());
            }
            "iframe" | "frame" => match part("src").filter(|part| part.is_page && self.may_enter(part)) {
                Some(frame) => {
                    self.open(element, None, base.as_ref());
                    self.add_frame(frame)?;
                }
                None => return Ok(false),
            },
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn add_sheet(&mut self, element: &Element, media: Option<&str>, sheet: &str, base: Option<&Url>) {
        // By `rel`, rules still know a sheet that was linked.
        let attributes = [(local_name!("media"), media), (local_name!("rel"), element.attr("rel"))];
        self.builder.open(
            local_name!("style"),
            attributes.into_iter().filter_map(|(name, value)| Some((name, value?))),
            None,
        );
        self.builder.text(&self.parts.with_imports(sheet, base, &mut self.sheet_room), None);
    }

    fn may_enter(&self, frame: &Part) -> bool {
        self.frames.len() < MAX_FRAME_DEPTH && !self.frames.iter().any(|open| std::ptr::eq(*open, frame))
    }

    fn add_frame(&mut self, frame: &'p Part) -> Result<(), PageError> {
        self.frame_room =
            self.frame_room.checked_sub(frame.text.len()).ok_or(PageError::TooLarge(self.limits.bytes))?;
        let parsed = tree_of(&frame.text, Syntax::Html, self.limits)?;
        self.nodes += parsed.tree.nodes().len();
        if self.nodes > self.limits.nodes {
            return Err(PageError::TooManyNodes(self.limits.nodes));
        }
        self.frames.push(frame);
        self.add_page(&parsed, frame.base.clone())?;
        self.frames.pop();
        Ok(())
    }
}

fn push_all<'t>(steps: &mut Vec<Step<'t>>, nodes: impl Iterator<Item = Source<'t>>, host: Option<usize>) {
    let first = steps.len();
    steps.extend(nodes.map(|node| Step::Add(node, host)));
    steps[first..].reverse();
}

/// The template that holds an element's shadow tree. Chromium's archives have a name of their own for it.
fn shadow_root_of<'t>(host: Source<'t>, element: &Element) -> Option<Source<'t>> {
    let is_root = |child: &Source| {
        let template = child.value().as_element().filter(|element| element.name.local == local_name!("template"));
        template.is_some_and(|template| template.attr(SHADOW_ROOT).or(template.attr("shadowmode")).is_some())
    };
    let may_host = |_: &Source| element.name().contains('-') || HOSTS.split(' ').any(|tag| tag == element.name());
    host.children().find(is_root).filter(may_host)
}

fn by_slot<'t>(host: Source<'t>, root: Source<'t>) -> HashMap<&'t str, Vec<Source<'t>>> {
    let mut waiting: HashMap<_, Vec<_>> = HashMap::new();
    for child in host.children().filter(|child| child.id() != root.id() && !child.value().is_comment()) {
        let slot = child.value().as_element().and_then(|element| element.attr("slot"));
        waiting.entry(slot.unwrap_or_default()).or_default().push(child);
    }
    waiting
}

/// The parser restores the mixed case of SVG names such as `viewBox`.
fn lower_case(name: &LocalName) -> LocalName {
    if name.bytes().any(|byte| byte.is_ascii_uppercase()) { name.to_ascii_lowercase() } else { name.clone() }
}
