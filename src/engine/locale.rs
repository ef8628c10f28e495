//! Tells a page's language and region from what it declares, what it says and its address.

use crate::pack::{RuleSet, Unit};
use crate::page::Document;

/// The language is judged on this many stretches of the page's text, spread over it, each of so many bytes.
const SAMPLES: usize = 4;
const SAMPLE_BYTES: usize = 600;
/// Templates often declare a language that nobody changed. The text overrules it with this many tells, and this many times more.
const OVERRULING_TELLS: usize = 8;
const OVERRULING_RATIO: usize = 4;
/// The tells that settle the language of a page that declares none.
const SUFFICIENT_TELLS: usize = 2;

#[derive(Debug, Clone)]
pub struct Detected {
    /// A language code, also one that has no pack.
    pub language: String,
    pub pack: Option<usize>,
    /// Likeliest first.
    pub regions: Vec<String>,
}

pub fn detect(document: &Document, set: &RuleSet, site: Option<usize>) -> Detected {
    let pack_of = |language: &str| set.locales.iter().position(|locale| locale.name == language);
    let (declared, declared_region) = declared(document).unzip();
    let marks = address_marks(document);
    let by_address = marks.iter().find(|mark| pack_of(mark).is_some()).cloned().or_else(|| {
        let of_site = site.and_then(|site| set.sites[site].written().rev().find_map(|pack| pack.language.clone()));
        of_site.or_else(|| {
            Some(set.locales.iter().find(|locale| regions(locale).any(|r| Some(r) == marks.last()))?.name.clone())
        })
    });

    let by_text = match declared.as_deref().map(pack_of) {
        // The address bears it out, so the other language is that of a banner or a widget.
        Some(Some(_)) if by_address == declared => None,
        // With no pack for the declared language, nothing could speak for it.
        Some(None) => None,
        declared_pack => told_by_text(document, set, declared_pack.flatten()),
    };
    let name = |index: usize| set.locales[index].name.clone();
    let by_text = by_text.map(name);
    let language =
        by_text.or(declared.clone()).or(by_address).or_else(|| set.base_locale().map(name)).unwrap_or_default();

    let pack = pack_of(&language);
    let declared_region = declared_region.flatten().filter(|_| declared.as_ref() == Some(&language));
    // `en-US` is the default of many templates, so the address speaks first.
    let regions = marks.into_iter().rev().filter(|mark| *mark != language || pack.is_none()).chain(declared_region);
    let regions =
        regions.chain(pack.into_iter().flat_map(|pack| self::regions(&set.locales[pack]).take(1).cloned())).collect();
    Detected { language, pack, regions }
}

/// The pack with the most tells in the text, if they suffice, or overrule the `declared` one.
fn told_by_text(document: &Document, set: &RuleSet, declared: Option<usize>) -> Option<usize> {
    let sample = sample(document);
    let tells = |locale: &Unit| locale.tells().map_or(0, |tells| tells.find_iter(&sample).count());
    let counts: Vec<usize> = set.locales.iter().map(|locale| tells(locale)).collect();
    let needed = declared.map_or(SUFFICIENT_TELLS, |pack| OVERRULING_TELLS.max(counts[pack] * OVERRULING_RATIO));
    (0..counts.len()).rev().max_by_key(|&index| counts[index]).filter(|&best| counts[best] >= needed)
}

fn regions(locale: &Unit) -> impl Iterator<Item = &String> {
    locale.written().flat_map(|pack| &pack.regions)
}

/// The language and region of `lang`, or of a `meta` tag.
fn declared(document: &Document) -> Option<(String, Option<String>)> {
    let tree = document.tree;
    let root = tree.index().with_tag("html").first().into_iter();
    let on_root = root.flat_map(|&html| ["lang", "xml:lang"].map(|name| tree.attr(html, name))).flatten();
    let in_meta = tree.index().with_tag("meta").iter().filter_map(|&meta| {
        let key = tree.attr(meta, "property").or(tree.attr(meta, "http-equiv"))?;
        tree.attr(meta, "content").filter(|_| key == "og:locale" || key.eq_ignore_ascii_case("content-language"))
    });
    on_root.chain(in_meta).find_map(|tag| {
        let mut parts = tag.trim().split(['-', '_', ',']).map(str::to_ascii_lowercase);
        let language =
            parts.next().filter(|code| matches!(code.len(), 2 | 3) && code.bytes().all(|b| b.is_ascii_lowercase()))?;
        Some((language, parts.find(|part| part.len() == 2)))
    })
}

/// The two-letter codes in an address, which may be languages or regions: subdomain, leading folders, top-level domain.
fn address_marks(document: &Document) -> Vec<String> {
    let Some(url) = document.tree.address() else { return Vec::new() };
    let host = url.host_str().unwrap_or_default();
    let subdomain =
        host.split('.').next().filter(|_| crate::text::registered_domain(host).is_some_and(|domain| domain != host));
    let folders = url
        .path()
        .split('/')
        .skip(1)
        .take(2)
        .filter(|folder| folder.len() <= 5)
        .flat_map(|folder| folder.split(['-', '_']));
    let marks = subdomain.into_iter().chain(folders).chain(host.rsplit('.').next());
    marks
        .filter(|mark| mark.len() == 2 && mark.bytes().all(|b| b.is_ascii_alphabetic()))
        .map(str::to_ascii_lowercase)
        .collect()
}

fn sample(document: &Document) -> String {
    let text = document.whole_text();
    let step = (text.len() / SAMPLES).max(SAMPLE_BYTES);
    let stretch = |start| &text[text.floor_char_boundary(start)..text.floor_char_boundary(start + SAMPLE_BYTES)];
    let title = document.title();
    let stretches: Vec<&str> = (0..SAMPLES).map(|index| stretch(index * step)).collect();
    format!("{} {}", &title[..title.floor_char_boundary(SAMPLE_BYTES)], stretches.join(" ")).to_lowercase()
}
