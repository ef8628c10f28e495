//! The one place where bytes become text. encoding_rs decodes, and chardetng names the encoding where nothing else does.

use std::borrow::Cow;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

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

/// Decodes text in any common encoding. `label` is the charset that a header or the text itself names.
pub fn decode<'b>(bytes: &'b [u8], label: Option<&str>) -> Decoded<'b> {
    let read = |encoding| Decoded::new(bytes, encoding);
    // chardetng knows neither UTF-16 nor UTF-8 with a stray byte. Our formats all start in ASCII.
    let unicode = match bytes {
        [1..=127, 0, 1..=127, 0, ..] => return read(UTF_16LE),
        [0, 1..=127, 0, 1..=127, ..] => return read(UTF_16BE),
        _ => read(UTF_8),
    };
    if Encoding::for_bom(bytes).is_some() || unicode.is_sound(1) {
        return unicode;
    }
    // Servers and templates write UTF-8 and Latin-1 by default, so only another label tells something.
    let labelled = label.and_then(|label| Encoding::for_label_no_replacement(label.as_bytes()));
    let labelled = labelled.filter(|encoding| ![UTF_8, WINDOWS_1252].contains(&encoding.output_encoding()));
    labelled.map(read).filter(|decoded| decoded.is_sound(100)).unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
        detector.feed(bytes, true);
        read(detector.guess(None, Utf8Detection::Allow))
    })
}

/// Reads a file of settings or data, in which no character may be lost.
pub fn read_text(path: &Path) -> std::io::Result<String> {
    let damaged = |damage| std::io::Error::new(std::io::ErrorKind::InvalidData, format!("{damage}; save it as UTF-8"));
    decode(&std::fs::read(path)?, None).whole().map(Cow::into_owned).map_err(damaged)
}

impl<'b> Decoded<'b> {
    /// A byte-order mark overrules `encoding`.
    fn new(bytes: &'b [u8], encoding: &'static Encoding) -> Self {
        let (text, encoding, malformed) = encoding.decode(bytes);
        let at = malformed.then(|| text.find(char::REPLACEMENT_CHARACTER)).flatten();
        let damage = at.map(|at| Damage { encoding, line: text[..at].split('\n').count() });
        Self { text, damage }
    }

    /// The text, if all of it decoded.
    pub fn whole(self) -> Result<Cow<'b, str>, Damage> {
        self.damage.map_or(Ok(self.text), Err)
    }

    /// Whether it has more than `odds` characters beyond ASCII for each one that was lost.
    fn is_sound(&self, odds: usize) -> bool {
        if self.damage.is_none() {
            return !self.text.is_ascii();
        }
        let lost = self.text.matches(char::REPLACEMENT_CHARACTER).count();
        self.text.chars().filter(|c| !c.is_ascii()).count() - lost > lost * odds
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::*;

    use super::decode;

    #[test]
    fn a_text_reads_the_same_whatever_its_label_says() {
        for (encoding, text) in [
            (UTF_8, "鉄の急須 8,800円"),
            (WINDOWS_1252, "Veste d’été, 89,00 €"),
            (WINDOWS_1252, "Teapot, £42.00"),
            (WINDOWS_1250, "Żółty czajnik, cena 149,00 zł, wysyłka już dziś"),
            (WINDOWS_1251, "Чайник из чугуна, цена 2 400 руб."),
            (SHIFT_JIS, "鉄の急須をソラ色で作りました。8,800円"),
            (ISO_2022_JP, "鉄の急須 8,800円"),
            (EUC_KR, "서가 정리를 위해 문을 닫습니다"),
            (GBK, "这是一个铸铁的茶壶，价格为八十八元"),
        ] {
            let bytes = encoding.encode(text).0;
            for label in [None, Some(encoding.name()), Some("utf-8"), Some("iso-8859-1"), Some("utf-16"), Some("?")] {
                assert_eq!(decode(&bytes, label).whole().unwrap(), text, "{} as {label:?}", encoding.name());
            }
        }
    }

    #[test]
    fn a_label_names_what_detection_cannot() {
        assert_eq!(decode(b"89,00 \xa4", Some("iso-8859-15")).text, "89,00 €");
    }

    #[test]
    fn a_stray_byte_costs_one_character_and_is_reported() {
        let decoded = decode(b"th\xc3\xa9\ncaf\xe9 5 \xe2\x82\xac", None);
        assert_eq!(decoded.text, "thé\ncaf\u{fffd} 5 €");
        assert_eq!(decoded.whole().unwrap_err().to_string(), "line 2 is not valid UTF-8");
    }
}
