//! Turns page text into one clean line.

/// Characters that show nothing but can reorder text or smuggle it past a reader.
/// The joiners U+200C and U+200D stay, since Persian, Indic scripts and emoji need them.
pub(super) fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{ad}' | '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{e0000}'..='\u{e01ef}')
        // Icon fonts draw their glyphs in the private use area.
        || matches!(c, '\u{e000}'..='\u{f8ff}')
}

fn is_joiner(c: char) -> bool {
    matches!(c, '\u{200c}' | '\u{200d}')
}

/// Gathers text with its white space collapsed and its invisible characters dropped.
#[derive(Debug, Default)]
pub struct Tidy {
    text: String,
    gap: bool,
}

impl Tidy {
    pub fn push(&mut self, text: &str) {
        let mut rest = text;
        loop {
            let (plain, after) = rest.split_at(plain_length(rest.as_bytes()));
            if !plain.is_empty() {
                self.close_gap();
                self.text.push_str(plain);
            }
            let unspaced = after.trim_ascii_start();
            self.gap |= unspaced.len() < after.len();
            let Some(c) = unspaced.chars().next() else { return };
            rest = if c.is_ascii_graphic() { unspaced } else { &unspaced[c.len_utf8()..] };
            // A joiner has work to do only right after a letter of a script that joins, or an emoji.
            let is_idle = is_joiner(c) && self.touching().is_none_or(|last| last.is_ascii() || is_joiner(last));
            if c.is_whitespace() {
                self.gap = true;
            } else if !(c.is_ascii_graphic() || is_idle || is_invisible(c)) {
                self.close_gap();
                self.text.push(c);
            }
        }
    }

    fn close_gap(&mut self) {
        if std::mem::take(&mut self.gap) && !self.text.is_empty() {
            self.text.push(' ');
        }
    }

    /// Keeps what comes next apart from what came before.
    pub fn gap(&mut self) {
        self.gap = true;
    }

    /// The character that the next text would touch, if no gap is due.
    pub fn touching(&self) -> Option<char> {
        self.text.chars().next_back().filter(|_| !self.gap)
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn finish(self) -> String {
        self.text
    }
}

/// How many of the first bytes are ASCII words with single spaces between them, which need no tidying.
fn plain_length(bytes: &[u8]) -> usize {
    let mut after_space = true;
    let end = bytes.iter().position(|&byte| {
        let is_space = byte == b' ';
        !(b' '..=b'~').contains(&byte) | (std::mem::replace(&mut after_space, is_space) & is_space)
    });
    let plain = &bytes[..end.unwrap_or(bytes.len())];
    plain.strip_suffix(b" ").unwrap_or(plain).len()
}

pub fn tidy(text: &str) -> String {
    let mut line = Tidy::default();
    line.push(text);
    line.finish()
}

/// Shortens a text to at most `limit` characters, at a word's end if one is near, and marks the cut.
pub fn clip(text: &str, limit: usize) -> String {
    if text.len() <= limit || text.chars().nth(limit).is_none() {
        return text.to_owned();
    }
    let cut = text.char_indices().nth(limit.saturating_sub(1)).map_or(0, |(at, _)| at);
    let cut = text[..cut].rfind(' ').filter(|&space| space * 4 > cut * 3).unwrap_or(cut);
    format!("{}…", text[..cut].trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn collapses_space_and_drops_invisible_characters() {
        assert_eq!(tidy("  a\n\u{a0} b\u{202e}\u{e0041}c\u{2028}d "), "a bc d");
        assert_eq!(tidy("می\u{200c}رود"), "می\u{200c}رود");
    }

    #[test]
    fn clips_at_a_word() {
        assert_eq!(clip("waxed cotton jacket", 19), "waxed cotton jacket");
        assert_eq!(clip("waxed cotton jacket", 15), "waxed cotton…");
        assert_eq!(clip("가나다라마", 3), "가나…");
    }
}
