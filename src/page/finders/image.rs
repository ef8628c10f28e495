//! Finds the address that an image really shows, also when it is loaded lazily.

use crate::page::document::Document;
use crate::page::snapshot::NodeId;

pub fn image_address(document: &Document, image: NodeId) -> Option<String> {
    let tree = document.tree;
    // Lazy loaders park the real address in a `data-` attribute and leave a stand-in in `src`.
    let parked = |suffix: &'static str| {
        let is_parked = move |name: &str| name.starts_with("data-") && name.ends_with(suffix);
        tree.attributes(image).filter(move |(name, _)| is_parked(name)).map(|(_, value)| value)
    };
    let sources = tree.parent(image).filter(|&parent| tree.tag(parent) == "picture").into_iter();
    let sources = sources.flat_map(|picture| tree.child_elements(picture)).filter_map(|node| tree.attr(node, "srcset"));
    (parked("src").chain(parked("original")).chain(parked("srcset").filter_map(largest)))
        .chain(tree.attr(image, "src"))
        .chain(tree.attr(image, "srcset").into_iter().chain(sources).filter_map(largest))
        .find_map(|address| document.resolve(address))
}

/// The widest candidate of a `srcset`. Addresses may hold commas, so candidates are told apart by white space.
fn largest(srcset: &str) -> Option<&str> {
    let mut candidates: Vec<(&str, f32)> = Vec::new();
    for word in srcset.split_whitespace() {
        let (descriptor, rest) = word.split_once(',').unwrap_or((word, ""));
        match (descriptor.strip_suffix(['w', 'x']).and_then(|size| size.parse().ok()), candidates.last_mut()) {
            (Some(size), Some(last)) => {
                last.1 = size;
                candidates.extend((!rest.is_empty()).then_some((rest, 1.0)));
            }
            _ => candidates.push((word.trim_end_matches(','), 1.0)),
        }
    }
    candidates.into_iter().filter(|(address, _)| !address.is_empty()).max_by(|a, b| a.1.total_cmp(&b.1)).map(|c| c.0)
}

#[cfg(test)]
mod tests {
    #[test]
    fn takes_the_widest_of_a_srcset() {
        assert_eq!(super::largest("/w_9,h_9/a.jpg 200w,/w_9,h_9/b.jpg 800w, c.jpg 400w"), Some("/w_9,h_9/b.jpg"));
    }
}
