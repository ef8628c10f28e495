//! The open page as a SOM, in which an id stays with its control for the whole session.

use std::hash::{BuildHasher, RandomState};
use std::ops::Deref;

use rustc_hash::FxHashMap;

use super::calls::Session;
use crate::driver::answer::{Question, Result, Texts, texts};
use crate::driver::view::off_thread;
use crate::render::som::{self, Element, Meta, Region, Som};

texts!(Som { som_version, url, title, lang, regions, meta, structured_data, anchors });
texts!(Region { id, role, label, action, method, elements });
texts!(Element { id, html_id, role, text, label, actions, attrs, hints, reference, source });
texts!(none in Meta);

impl<T> Texts for som::Unwritten<T> {
    fn texts(&mut self, _: &mut dyn FnMut(&mut String)) {}
}

impl Session {
    /// The whole open page in the Semantic Object Model. Each control has the ref that [`Self::act`] takes.
    ///
    /// A control keeps its id when it moves or is renamed, and no other control of the session ever gets it. While the
    /// page asks a question, that dialog is all there is.
    pub async fn som(&mut self) -> Result<Som> {
        let som = self.within_deadline(async |tabs| {
            let tab = tabs.active()?;
            if let Some(question) = tab.question() {
                let heading = tab.heading().await?;
                return Ok(Som::new(heading.url, heading.title, String::new(), vec![dialog(question)]));
            }
            let view = tab.look().await?;
            off_thread(move || {
                let actions: Vec<_> = view.controls().iter().map(Deref::deref).collect();
                view.analyse(None, |analysis| som::build(analysis, &actions))
            })
            .await
        });
        let mut som = som.await?;
        self.som_ids.settle(&mut som);
        Ok(som.counted())
    }
}

fn dialog(Question { message, accept, dismiss, field }: Question) -> Region {
    let element = |name: &str, role, text: Option<&str>| Element {
        id: som::hashed_id(&format!("dialog|{accept}|{name}")),
        role,
        text: text.map(Into::into),
        ..Element::default()
    };
    let button = |name, text, reference| Element {
        actions: vec!["click"],
        reference: Some(reference),
        ..element(name, "button", Some(text))
    };
    let field = field.map(|(reference, value)| Element {
        actions: vec!["type", "clear"],
        attrs: [("value".to_owned(), value.into())].into_iter().collect(),
        reference: Some(reference),
        ..element("field", "text_input", None)
    });
    let buttons = [button("accept", "OK", accept), button("dismiss", "Cancel", dismiss)];
    let elements = [element("message", "paragraph", Some(&message))].into_iter().chain(field).chain(buttons).collect();
    Region { id: "r_dialog".into(), role: "dialog", elements, ..Region::default() }
}

/// The ids that a session has given to controls.
///
/// SOM hashes a name and a position, so once a row is gone, the next row's button would have the id of its button.
#[derive(Default)]
pub(super) struct SomIds {
    by_reference: FxHashMap<u32, String>,
    /// How many controls have hashed to each id.
    counts: FxHashMap<String, usize>,
    /// The refs of the controls of each page that was new, by all that it said.
    pages: FxHashMap<u64, Vec<u32>>,
    hasher: RandomState,
}

impl SomIds {
    fn settle(&mut self, som: &mut Som) {
        let references: Vec<_> = som.elements().filter_map(|element| element.reference).collect();
        if references.iter().all(|reference| !self.by_reference.contains_key(reference)) {
            // A page that is loaded again and reads the same has the same controls, though their refs are new.
            let page = self.hasher.hash_one(serde_json::to_string(&(&som.url, &som.regions)).unwrap_or_default());
            let earlier = self.pages.insert(page, references.clone()).unwrap_or_default();
            for (old, new) in earlier.iter().zip(references) {
                let id = self.by_reference.remove(old);
                self.by_reference.extend(id.map(|id| (new, id)));
            }
        }
        for element in som.regions.iter_mut().flat_map(|region| &mut region.elements) {
            let Some(reference) = element.reference else { continue };
            let fresh = || match *self.counts.entry(element.id.clone()).and_modify(|count| *count += 1).or_insert(1) {
                1 => element.id.clone(),
                count => som::hashed_id(&format!("{}|{count}", element.id)),
            };
            element.id = self.by_reference.entry(reference).or_insert_with(fresh).clone();
        }
    }
}

/// Finds the ref of a control by its id in any SOM that one session has handed out.
#[derive(Debug, Clone, Default)]
pub struct SomRefs(FxHashMap<String, u32>);

impl SomRefs {
    /// Notes the controls of what [`Session::som`] gave.
    pub fn remember(&mut self, som: &Som) {
        self.0.extend(som.elements().filter_map(|element| Some((element.id.clone(), element.reference?))));
    }

    /// The ref for [`Session::act`], which refuses it if the control is gone. None if no control had this id.
    pub fn reference(&self, id: &str) -> Option<u32> {
        self.0.get(id.trim().trim_start_matches('#')).copied()
    }
}
