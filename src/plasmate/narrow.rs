//! Keeps a SOM to the roles and keys that the Python SDK's types take. They refuse much that the schema has.

use crate::render::som::Som;

const ATTRS: &str = "href input_type value placeholder required disabled checked group multiple options level alt src \
    ordered items headers rows section_label";

pub fn narrowed(mut som: Som) -> Som {
    for element in som.regions.iter_mut().flat_map(|region| &mut region.elements) {
        element.role = match element.role {
            "group" | "iframe" => "section",
            "details" => "button",
            role => role,
        };
        element.html_id = None;
        element.attrs.retain(|name, _| ATTRS.split(' ').any(|known| known == name));
    }
    som.counted()
}
