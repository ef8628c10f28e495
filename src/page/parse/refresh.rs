//! Finds where a page sends its reader on to without a script.

use std::sync::LazyLock;

use regex::Regex;
use url::Url;

use crate::page::snapshot::{NodeId, Snapshot};

/// A page that stays longer, in seconds, is there to be read, unless it says next to nothing.
const AT_ONCE: u32 = 1;
const AFTER_A_NOTICE: u32 = 30;
const NOTICE_BYTES: usize = 500;

static REFRESH: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?is)^\s*([0-9]+|\.)[0-9.]*(?:[\s;,]+(?:url\s*=\s*)?(?:'([^']*).*|"([^"]*).*|(.*)))?$"#;
    Regex::new(pattern).expect("the pattern is valid")
});

impl Snapshot {
    /// The web address in a `Refresh` header or its `meta` tag, if the page only leads there. It may be the page's own.
    pub(crate) fn refresh_target(&self) -> Option<Url> {
        let is_refresh = |&&tag: &&NodeId| {
            self.attr(tag, "http-equiv").is_some_and(|name| name.trim().eq_ignore_ascii_case("refresh"))
        };
        let tags = self.index().with_tag("meta").iter().filter(is_refresh);
        let tags = tags.filter_map(|&tag| Some((self.attr(tag, "content")?, Some(tag))));
        let header = self.headers().filter(|(name, _)| *name == "refresh").map(|(_, value)| (value, None));
        let (found, tag) = header.chain(tags).find_map(|(value, tag)| Some((REFRESH.captures(value)?, tag)))?;

        let delay: u32 = if &found[1] == "." { 0 } else { found[1].parse().ok()? };
        // Whole pages send a browser without scripts on to a plea for them.
        let is_for_all = tag.is_none_or(|tag| self.ancestors(tag).all(|above| self.tag(above) != "noscript"));
        let leads_on = delay <= AT_ONCE && is_for_all || delay <= AFTER_A_NOTICE && self.is_a_notice();

        let own = self.address().filter(|_| leads_on)?;
        let Some(target) = (2..=4).find_map(|group| found.get(group)).filter(|target| !target.is_empty()) else {
            return Some(own.clone());
        };
        let declared = self.index().with_tag("base").iter().find_map(|&base| own.join(self.attr(base, "href")?).ok());
        let target = declared.as_ref().filter(|_| tag.is_some()).unwrap_or(own).join(target.as_str()).ok()?;
        matches!(target.scheme(), "http" | "https").then_some(target)
    }

    fn is_a_notice(&self) -> bool {
        let is_said = |&node: &NodeId| self.parent(node).is_some_and(|it| !matches!(self.tag(it), "script" | "style"));
        let texts = self.ids().filter(is_said).filter_map(|node| self.own_text(node));
        texts.map(|text| text.trim().len()).sum::<usize>() < NOTICE_BYTES
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_page_that_leads_on_has_a_target() {
        let story = "<p>The ferry sails at dawn, and all who want a seat should come early.".repeat(10);
        let tag = |content: &str| format!("<meta http-equiv=Refresh content=\"{content}\">");
        for (html, wanted) in [
            (tag("0; url=next"), Some("/a/next")),
            (tag("0;URL = '/b?c=1&amp;d' and more"), Some("/b?c=1&d")),
            (tag(" 5.5, /b"), Some("/b")),
            (tag("0"), Some("/a/page")),
            (tag("0; url=next") + "<base href=/b/>", Some("/b/next")),
            (tag("0; url=/b") + &story, Some("/b")),
            (format!("<noscript>{}</noscript>", tag("0; url=/b")), Some("/b")),
            (format!("<noscript>{}</noscript>{story}", tag("0; url=/enable-scripts")), None),
            (tag("10; url=/b") + &story, None),
            (tag("900; url=/signed-out"), None),
            (tag("0; url=shop-app://open"), None),
            (tag("soon; url=/b"), None),
        ] {
            let page = Snapshot::from_html(&html, Some("https://example.com/a/page")).unwrap();
            let wanted = wanted.map(|path| format!("https://example.com{path}"));
            assert_eq!(page.refresh_target().map(String::from), wanted, "{html}");
        }
    }
}
