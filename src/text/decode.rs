//! The one place where bytes become text. encoding_rs decodes, and chardetng names the encoding where nothing else does.

use std::borrow::Cow;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// The detector sees this much beyond the first byte that is not ASCII, so that a huge file costs no more.
const SAMPLE_BYTES: usize = 256 << 10;

/// A country domain under which windows-1252 goes before the other Latin code pages.
const WESTERN: &str = "us";

/// Some bytes as text, without a byte-order mark.
pub struct Decoded<'b> {
    /// With U+FFFD in place of bytes that are no character.
    pub text: Cow<'b, str>,
    pub damage: Option<Damage>,
}

/// Where a text did not decode cleanly.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("line {line} is not valid {}", encoding.name())]
pub struct Damage {
    pub encoding: &'static Encoding,
    line: usize,
}

/// Decodes text in any common encoding.
pub fn decode(bytes: &[u8]) -> Decoded<'_> {
    decode_page(bytes, None, None)
}

/// Like [`decode`], with the charset that a page names and the country domain that it came from.
///
/// chardetng alone will not do: it garbles UTF-8 that has one stray byte, and reads `£42` as `Ł42`.
pub fn decode_page<'b>(bytes: &'b [u8], label: Option<&str>, country: Option<&str>) -> Decoded<'b> {
    let unicode = Decoded::new(bytes, UTF_8);
    if unicode.keeps_most() {
        return unicode;
    }
    let labelled = label.and_then(|label| Encoding::for_label_no_replacement(label.as_bytes()));
    let encoding = labelled.filter(|encoding| encoding.output_encoding() != UTF_8).unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
        let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES)];
        detector.feed(sample, sample.len() == bytes.len());
        detector.guess(Some(country.unwrap_or(WESTERN).as_bytes()), Utf8Detection::Allow)
    });
    Decoded::new(bytes, encoding)
}

/// Reads a file of settings or data, in which no character may be lost.
pub fn read_text(path: &Path) -> std::io::Result<String> {
    let damaged = |damage| std::io::Error::new(std::io::ErrorKind::InvalidData, format!("{damage}; save it as UTF-8"));
    decode(&std::fs::read(path)?).whole().map(Cow::into_owned).map_err(damaged)
}

impl<'b> Decoded<'b> {
    /// A byte-order mark overrules `encoding`.
    pub fn new(bytes: &'b [u8], encoding: &'static Encoding) -> Self {
        let (text, encoding, malformed) = encoding.decode(bytes);
        let at = malformed.then(|| text.find(char::REPLACEMENT_CHARACTER)).flatten();
        let damage = at.map(|at| Damage { encoding, line: text[..at].split('\n').count() });
        Self { text, damage }
    }

    /// The text, if all of it decoded.
    pub fn whole(self) -> Result<Cow<'b, str>, Damage> {
        self.damage.map_or(Ok(self.text), Err)
    }

    /// Whether it has characters beyond ASCII, and more of them than were lost.
    fn keeps_most(&self) -> bool {
        if self.damage.is_none() {
            return !self.text.is_ascii();
        }
        let lost = self.text.matches(char::REPLACEMENT_CHARACTER).count();
        self.text.chars().filter(|c| !c.is_ascii()).count() > 2 * lost
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::*;

    use super::{decode, decode_page};

    #[test]
    fn a_text_reads_the_same_in_any_encoding_also_if_it_says_utf8() {
        for (encoding, text) in [
            (UTF_8, "鉄の急須 8,800円"),
            (WINDOWS_1252, "Veste d’été, 89,00 €"),
            (WINDOWS_1252, "Teapot, £42.00"),
            (WINDOWS_1251, "Чайник из чугуна, цена 2 400 руб."),
            (SHIFT_JIS, "鉄の急須をソラ色で作りました。8,800円"),
            (ISO_2022_JP, "鉄の急須 8,800円"),
            (EUC_KR, "서가 정리를 위해 문을 닫습니다"),
            (GBK, "这是一个铸铁的茶壶，价格为八十八元"),
        ] {
            for label in [None, Some(encoding.name()), Some("utf-8"), Some("utf-16"), Some("?")] {
                let bytes = encoding.encode(text).0;
                assert_eq!(decode_page(&bytes, label, None).whole().unwrap(), text, "{} as {label:?}", encoding.name());
            }
        }
    }

    #[test]
    fn a_label_or_a_country_tells_latin_code_pages_apart() {
        assert_eq!(decode_page(b"89,00 \xa4", Some("iso-8859-15"), None).text, "89,00 €");
        assert_eq!(decode_page(b"149,00 z\xb3", Some("utf-8"), Some("pl")).text, "149,00 zł");
    }

    #[test]
    fn a_byte_order_mark_is_obeyed_and_left_out() {
        for bytes in [&b"\xef\xbb\xbfa: 1"[..], b"\xff\xfea\0:\0 \x001\0", b"\xfe\xff\0a\0:\0 \x001"] {
            assert_eq!(decode(bytes).whole().unwrap(), "a: 1");
        }
    }

    #[test]
    fn a_stray_byte_costs_one_character_and_is_reported() {
        let decoded = decode(b"th\xc3\xa9\ncaf\xe9 5 \xe2\x82\xac");
        assert_eq!(decoded.text, "thé\ncaf\u{fffd} 5 €");
        assert_eq!(decoded.whole().unwrap_err().to_string(), "line 2 is not valid UTF-8");
    }
}
