//! Writes the cleaned page: what a reader can see or unfold, in tags and attributes that run nothing.

use html_escape::{encode_double_quoted_attribute, encode_text};
use rustc_hash::FxHashMap;

use super::address::harmless;
use super::part::Part;
use crate::engine::{Action, Analysis};
use crate::page::{Document, MASK, NodeId, Sight, image_address};

/// Any other becomes a `div` or a `span`.
const TAGS: &str = "a abbr address article aside b bdi bdo blockquote br button caption cite code col colgroup data dd del \
    details dfn dialog div dl dt em fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr i img input \
    ins kbd label legend li main mark menu meter nav ol output p pre progress q rb rt ruby s samp search section select \
    small span strike strong sub summary sup table tbody td textarea tfoot th thead time tr tt u ul var wbr";
const VOID_TAGS: [&str; 6] = ["br", "col", "hr", "img", "input", "wbr"];
/// Besides these, ARIA's are kept. Addresses and the state of fields are written anew.
const ATTRIBUTES: &str = "alt autocomplete class colspan contenteditable datetime dir disabled for form height hreflang id \
    itemprop itemscope itemtype lang max maxlength method min multiple name open placeholder readonly rel required reversed \
    role rowspan scope size start step tabindex title type width";

/// Gives further attributes for a control. It is called for each that is written, in page order.
type Marker<'m> = dyn FnMut(&Action) -> Vec<(&'static str, String)> + 'm;

pub fn html(analysis: &Analysis, part: &Part) -> String {
    write(analysis, part, &mut |_| Vec::new())
}

#[cfg(feature = "heal")]
pub fn marked_html(analysis: &Analysis, mark: &mut Marker) -> String {
    write(analysis, &Part::WHOLE, mark)
}

fn write(analysis: &Analysis, part: &Part, mark: &mut Marker) -> String {
    let (document, (actions, _)) = (analysis.document(), analysis.actions_and_listings());
    let controls = actions.iter().map(|action| (action.node, action)).collect();
    let mut writer = Writer { document, controls, mark, html: "<!DOCTYPE html>\n<html".into() };
    let first = |tag| document.tree.index().with_tag(tag).first().copied();
    if let Some(lang) = first("html").and_then(|root| document.tree.attr(root, "lang")) {
        writer.attribute("lang", lang);
    }
    writer.html +=
        &format!(">\n<head><meta charset=\"utf-8\"><title>{}</title></head>\n", encode_text(&document.title()));
    writer.html += "<body";
    first("body").into_iter().for_each(|body| writer.kept_attributes(body));
    writer.html += ">\n";
    writer.body(part);
    writer.html + "</body>\n</html>\n"
}

struct Writer<'d> {
    document: &'d Document<'d>,
    controls: FxHashMap<NodeId, &'d Action>,
    mark: &'d mut Marker<'d>,
    html: String,
}

impl<'d> Writer<'d> {
    fn body(&mut self, part: &Part) {
        let (document, tree) = (self.document, self.document.tree);
        // A styled checkbox is itself out of sight.
        let controls = Part::of(tree, self.controls.keys().map(|&node| node..node + 1));
        let (mut open, mut node, mut code_end): (Vec<(NodeId, &str)>, NodeId, NodeId) = (Vec::new(), 1, 0);
        loop {
            while let Some((element, tag)) = open.pop_if(|(element, _)| tree.end(*element) <= node) {
                self.html.extend(["</", tag, ">"]);
                self.part_words(element, element < code_end && tag != "pre");
            }
            if node >= tree.end(0) {
                return;
            }
            let nodes = node..tree.end(node);
            let is_shown = document.sight(node) != Sight::Hidden || controls.meets(&nodes);
            if !is_shown || !part.meets(&nodes) {
                node = nodes.end;
                continue;
            }
            let stand_in = document.text_of(node..node + 1);
            if let Some(text) = tree.own_text(node) {
                self.text(node, text);
            } else if !stand_in.is_empty() {
                // A formula or an emoji.
                self.part_words(node, false);
                self.text(node, stand_in);
                self.part_words(node, false);
                node = nodes.end;
                continue;
            } else if let Some(tag) = self.tag(node) {
                self.part_words(node, node < code_end);
                self.start_tag(node, tag);
                code_end = if tag == "pre" { nodes.end.max(code_end) } else { code_end };
                open.extend((!VOID_TAGS.contains(&tag)).then_some((node, tag)));
                if self.contents(node) {
                    node = nodes.end;
                    continue;
                }
            }
            node += 1;
        }
    }

    /// None for an element that only wraps a document.
    fn tag(&self, node: NodeId) -> Option<&'d str> {
        let tree = self.document.tree;
        Some(match tree.tag(node) {
            "html" | "body" | "frameset" | "map" | "picture" | "source" => return None,
            "iframe" | "frame" => "div",
            "area" => "a",
            "listing" | "plaintext" | "xmp" => "pre",
            tag if tag != "span" && TAGS.split(' ').any(|known| known == tag) => tag,
            _ if self.document.is_block(node) => "div",
            _ => "span",
        })
    }

    /// Without its style, what was drawn as a block would run into its neighbours.
    fn part_words(&mut self, node: NodeId, is_in_code: bool) {
        if !is_in_code && self.document.is_block(node) && !self.html.ends_with('\n') {
            self.html.push('\n');
        }
    }

    fn text(&mut self, node: NodeId, text: &str) {
        let (document, tree) = (self.document, self.document.tree);
        let is_marked = || tree.ancestors(node).any(|above| matches!(tree.tag(above), "del" | "s" | "strike"));
        let is_struck = document.look(node).struck && !text.trim().is_empty() && !is_marked();
        let [start, end] = if is_struck { ["<s>", "</s>"] } else { ["", ""] };
        self.html.extend([start, &encode_text(text), end]);
    }

    fn attribute(&mut self, name: &str, value: &str) {
        self.html.extend([" ", name, "=\"", &encode_double_quoted_attribute(value), "\""]);
    }

    fn kept_attributes(&mut self, node: NodeId) {
        let is_private = self.controls.get(&node).is_some_and(|control| control.state.is_masked());
        for (name, value) in self.document.tree.attributes(node) {
            let is_aria = name.strip_prefix("aria-").is_some_and(|rest| {
                rest.bytes().all(|byte| byte.is_ascii_lowercase()) && !(is_private && rest.starts_with("value"))
            });
            if is_aria || ATTRIBUTES.split(' ').any(|known| known == &**name) {
                self.attribute(name, value);
            }
        }
    }

    fn start_tag(&mut self, node: NodeId, tag: &str) {
        let (document, tree) = (self.document, self.document.tree);
        self.html.extend(["<", tag]);
        self.kept_attributes(node);
        // What a style or a script had folded away stays so. A `details` folds by itself.
        let is_open_around = |above| document.is_visible(above) && tree.tag(above) != "details";
        if document.sight(node) == Sight::Revealable && tree.parent(node).is_some_and(is_open_around) {
            self.attribute("hidden", "until-found");
        }
        let address = match (tag, tree.attr(node, if tag == "form" { "action" } else { "href" })) {
            ("a", Some(href)) if href.starts_with('#') => Some(("href", href.to_owned())),
            // It stays a control, though its script is gone.
            ("a", Some(href)) => Some(("href", harmless(document, href).unwrap_or_else(|| "#".into()))),
            ("form", Some(action)) => harmless(document, action).map(|action| ("action", action)),
            ("img", _) => image_address(document, node).and_then(|src| Some(("src", harmless(document, &src)?))),
            _ => None,
        };
        address.into_iter().for_each(|(name, address)| self.attribute(name, &address));
        if let Some(value) = tree.attr(node, "value").filter(|_| matches!(tag, "li" | "data" | "meter" | "progress")) {
            self.attribute("value", value);
        }
        if let Some(&control) = self.controls.get(&node) {
            self.control(control, tag);
            (self.mark)(control).into_iter().for_each(|(name, value)| self.attribute(name, &value));
        }
        self.html.push('>');
    }

    /// What scripts, styles and hidden text said of a control.
    fn control(&mut self, control: &Action, tag: &str) {
        let (tree, node) = (self.document.tree, control.node);
        let is_native = matches!(tag, "button" | "input" | "select" | "summary" | "textarea")
            || tag == "a" && tree.attr(node, "href").is_some();
        if !is_native && tree.attr(node, "role").is_none() {
            self.attribute("role", control.role);
        }
        let is_unnamed = self.document.readable(node).is_empty() && tree.attr(node, "aria-label").is_none();
        if is_unnamed && !control.name.is_empty() {
            self.attribute("aria-label", &control.name);
        }
        if tag == "input" {
            let is_written = matches!(control.role, "button" | "checkbox" | "radio" | "switch");
            let value = if is_written { tree.attr(node, "value") } else { control.state.value.as_deref() };
            value.into_iter().for_each(|value| self.attribute("value", value));
            if control.state.checked == Some(true) {
                self.attribute("checked", "");
            }
        }
    }

    /// Writes what an element holds, if that is a value or a fallback and not the page's text.
    fn contents(&mut self, node: NodeId) -> bool {
        let (document, tree) = (self.document, self.document.tree);
        let state = self.controls.get(&node).map(|control| &control.state);
        let value = state.and_then(|state| state.value.as_deref());
        match tree.tag(node) {
            "select" => {
                for option in document.options(node) {
                    self.html += "<option";
                    self.attribute("value", &option.value);
                    if option.is_chosen && state.is_some_and(|state| !state.private) {
                        self.attribute("selected", "");
                    }
                    self.html.extend([">", &encode_text(&option.text), "</option>"]);
                }
            }
            "textarea" => self.html += &encode_text(value.unwrap_or_default()),
            "input" => {}
            _ if value == Some(MASK) => self.html += MASK,
            _ => return document.has_no_prose(node),
        }
        true
    }
}
