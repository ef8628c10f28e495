//! The one place where bytes become text: chardetng names the encoding, and encoding_rs decodes.
//!
//! Labels are not read, since a file keeps its old one when it is saved again.

use std::borrow::Cow;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// The detector sees this much beyond the first byte that is not ASCII, so that a huge file costs no more.
const SAMPLE_BYTES: usize = 256 << 10;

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
    // chardetng is slow on UTF-8, and one stray byte makes it garble all the rest.
    let unicode = Decoded::new(bytes, UTF_8);
    if unicode.keeps_most() {
        return unicode;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES)];
    detector.feed(sample, sample.len() == bytes.len());
    Decoded::new(bytes, detector.guess(None, Utf8Detection::Allow))
}

/// Reads a file of settings or data, in which no character may be lost.
pub fn read_text(path: &Path) -> std::io::Result<String> {
    let damaged = |damage| std::io::Error::new(std::io::ErrorKind::InvalidData, format!("{damage}; save it as UTF-8"));
    decode(&std::fs::read(path)?).whole().map(Cow::into_owned).map_err(damaged)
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

    use super::decode;

    #[test]
    fn a_text_reads_the_same_in_any_encoding() {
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
            assert_eq!(decode(&encoding.encode(text).0).whole().unwrap(), text, "{}", encoding.name());
        }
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
