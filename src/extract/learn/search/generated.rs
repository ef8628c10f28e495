//! Tells class names and ids that a build tool made up from those that a person chose.

/// The first class or id in a selector that looks generated. Attribute tests are not looked into.
pub fn name_in(css: &str) -> Option<String> {
    let outside_brackets: String =
        css.split('[').map(|part| part.rsplit(']').next().unwrap_or_default()).collect::<Vec<_>>().join(" ");
    let names = outside_brackets.split(['.', '#']).skip(1);
    let mut names = names.filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '-' && c != '_').next());
    names.find(|name| looks_generated(name)).map(String::from)
}

/// Whether test tools find elements by an attribute of this name.
pub fn is_test_id(attribute: &str) -> bool {
    ["data-test", "data-qa", "data-cy", "data-auto"].iter().any(|start| attribute.starts_with(start))
}

/// Whether a name holds a hash or a serial number.
pub fn looks_generated(name: &str) -> bool {
    // The prefixes that styled-components, Emotion and styled-jsx put before a hash.
    let hash = ["sc-", "css-", "jsx-"].iter().find_map(|prefix| name.strip_prefix(prefix));
    let is_mixed = |hash: &str| hash.len() >= 5 && hash.bytes().any(|b| b.is_ascii_digit() || b.is_ascii_uppercase());
    hash.is_some_and(is_mixed) || name.split(['-', '_']).any(is_hash)
}

fn is_hash(part: &str) -> bool {
    let bytes = part.as_bytes();
    let digits = bytes.iter().filter(|b| b.is_ascii_digit()).count();
    let switches = bytes.windows(2).filter(|pair| pair[0].is_ascii_digit() != pair[1].is_ascii_digit()).count();
    let capitals = bytes.iter().filter(|b| b.is_ascii_uppercase()).count();
    let longest_word = part.split(|c: char| !c.is_ascii_lowercase()).map(str::len).max().unwrap_or(0);
    // A person's words are longer than these runs of letters, and seldom have digits inside them.
    let has_no_word = part.len() >= 5 && (1..=3).contains(&longest_word);
    digits >= 5
        || (part.len() >= 5 && switches >= 3)
        || (has_no_word
            && (switches >= 2 || (digits > 0 && (capitals > 1 || bytes[0].is_ascii_digit() && digits == 1))))
        || (has_no_word && longest_word <= 2 && capitals >= 2 && part.len() <= 8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_hashes_from_chosen_names() {
        for name in
            ["css-1q2w3e", "sc-bdVaJa", "Price_value__3xK9a", "_1a2b3c", "jsx-4028310", "kGhYtR", "price-482910"]
        {
            assert!(looks_generated(name), "{name}");
        }
        for name in
            ["price", "productTitle", "col-md-6", "h1", "a-size-base", "sc-price", "addToCartBtn", "pdp2", "i18n"]
        {
            assert!(!looks_generated(name), "{name}");
        }
    }

    #[test]
    fn finds_the_name_in_a_selector_but_not_in_an_attribute_test() {
        assert_eq!(name_in("main [data-x='a.b'] > span.css-1q2w3e:first-child").as_deref(), Some("css-1q2w3e"));
        assert_eq!(name_in("a[href='x.a1b2c3'].price"), None);
    }
}
