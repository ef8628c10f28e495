//! Finds the controls of a page, each with its ARIA role, its name and the face that it shows.

use super::control::{Control, Controls};
use super::label::Labels;
use super::name::Namer;
use super::widgets::Widgets;
use super::{drag, dropdown, editor, face, hover, implied, role};
use crate::page::reading::Prose;

impl Controls {
    pub fn of(document: &Prose, widgets: &Widgets) -> Self {
        let (tree, mut controls) = (document.tree, Self::default());
        let labels = Labels::of(tree);
        let elements = tree.ids().filter(|&node| tree.is_element(node) && !editor::is_spare(tree, node));
        controls.add(elements.filter_map(|node| Some(Control::new(node, role::declared(tree, node)?))));
        controls.all.iter_mut().for_each(|control| control.face = face::of(document, &labels, control));
        if tree.is_live() {
            dropdown::add(document, &mut controls, widgets);
        }
        implied::add(document, &mut controls, &labels, widgets);
        if tree.is_live() {
            dropdown::join(document, &mut controls);
            drag::add(document, &mut controls, widgets);
            hover::add(document, &mut controls);
        }
        controls.index(tree);
        let namer = Namer::new(document, &controls, &labels, widgets);
        let names: Vec<_> = controls.all.iter().map(|control| namer.name(control)).collect();
        controls.all.iter_mut().zip(names).for_each(|(control, name)| control.name = name);
        controls
    }
}
