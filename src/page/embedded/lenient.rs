//! Parses JSON as pages write it: as a JavaScript literal, with slips, and with script after it.
//!
//! JSON5 parsers stop at `undefined`, at raw line breaks in strings and at whatever follows the value.

use super::json::Json;

/// Deeper values are refused, which bounds every recursion over a [`Json`].
const MAX_DEPTH: usize = 100;

/// Reads the values of one job, up to a number that bounds their memory.
pub struct JsonReader {
    values_left: usize,
    overflowed: bool,
}

impl JsonReader {
    pub fn up_to(values: usize) -> Self {
        Self { values_left: values, overflowed: false }
    }

    /// The value at the start of `text`, and the text after it.
    pub fn parse<'t>(&mut self, text: &'t str) -> Option<(Json, &'t str)> {
        let mut reader = Reader { rest: text, values_left: Some(self.values_left) };
        let value = reader.value(0);
        self.overflowed |= reader.values_left.is_none();
        let value = value?;
        self.values_left = reader.values_left?;
        Some((value, reader.rest))
    }

    /// Whether a value was left unread for its size.
    pub fn overflowed(&self) -> bool {
        self.overflowed
    }
}

struct Reader<'a> {
    rest: &'a str,
    /// Nothing once there were too many.
    values_left: Option<usize>,
}

impl Reader<'_> {
    /// Skips white space and comments, and gives the next byte.
    fn peek(&mut self) -> Option<u8> {
        loop {
            self.rest = self.rest.trim_start();
            let end = match self.rest.as_bytes() {
                [b'/', b'/', ..] => "\n",
                [b'/', b'*', ..] => "*/",
                other => return other.first().copied(),
            };
            self.rest = self.rest[2..].split_once(end)?.1;
        }
    }

    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.rest = &self.rest[usize::from(found)..];
        found
    }

    fn value(&mut self, depth: usize) -> Option<Json> {
        self.values_left = self.values_left?.checked_sub(1);
        match self.peek().filter(|_| depth < MAX_DEPTH)? {
            b'{' => self.list(b'}', |reader| reader.entry(depth)).map(|entries| Json::Object(entries.into())),
            b'[' => self.list(b']', |reader| reader.value(depth + 1)).map(|items| Json::Array(items.into())),
            b'"' | b'\'' | b'`' => self.string().map(|text| Json::Text(text.into())),
            _ => self.bare(depth),
        }
    }

    fn list<T>(&mut self, close: u8, mut item: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        self.rest = &self.rest[1..];
        let mut items = Vec::new();
        loop {
            while self.eat(b',') {}
            if self.eat(close) {
                return Some(items);
            }
            items.push(item(self)?);
        }
    }

    fn entry(&mut self, depth: usize) -> Option<(Box<str>, Json)> {
        let key = match self.peek()? {
            b'"' | b'\'' => self.string()?.into(),
            _ => self.word().into(),
        };
        self.eat(b':').then(|| self.value(depth + 1))?.map(|value| (key, value))
    }

    fn word(&mut self) -> &str {
        let end = self.rest.find(|c: char| !c.is_alphanumeric() && !"_$.+-!@".contains(c));
        let (word, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest;
        word
    }

    /// A number or keyword. Any other expression inside a literal is skipped, and stands as null.
    fn bare(&mut self, depth: usize) -> Option<Json> {
        let before = self.rest.len();
        let value = match self.word() {
            "true" | "!0" => Json::Bool(true),
            "false" | "!1" => Json::Bool(false),
            word if word.ends_with(|c: char| c.is_ascii_digit()) && word.parse::<f64>().is_ok() => {
                Json::Number(word.into())
            }
            _ if depth == 0 => return None,
            _ => Json::Null,
        };
        if value == Json::Null {
            self.skip_expression()?;
        }
        (self.rest.len() < before).then_some(value)
    }

    fn skip_expression(&mut self) -> Option<()> {
        let mut open = 0usize;
        loop {
            match self.peek()? {
                b',' | b'}' | b']' | b')' if open == 0 => return Some(()),
                b'"' | b'\'' | b'`' => {
                    self.string()?;
                    continue;
                }
                b'{' | b'[' | b'(' => open += 1,
                b'}' | b']' | b')' => open -= 1,
                _ => {}
            }
            self.next_char()?;
        }
    }

    fn next_char(&mut self) -> Option<char> {
        let mut chars = self.rest.chars();
        let next = chars.next();
        self.rest = chars.as_str();
        next
    }

    fn string(&mut self) -> Option<String> {
        let quote = self.next_char()? as u8;
        let mut text = String::new();
        loop {
            let (plain, rest) = self.rest.split_at(memchr::memchr2(quote, b'\\', self.rest.as_bytes())?);
            text.push_str(plain);
            self.rest = &rest[1..];
            if rest.as_bytes()[0] == quote {
                return Some(text);
            }
            text.push(match self.next_char()? {
                'n' => '\n',
                't' => '\t',
                'r' => '\r',
                'b' | 'f' => ' ',
                'x' => self.hex(2).and_then(char::from_u32).unwrap_or('x'),
                'u' => self.unicode().unwrap_or(char::REPLACEMENT_CHARACTER),
                other => other,
            });
        }
    }

    fn hex(&mut self, digits: usize) -> Option<u32> {
        let (hex, rest) = self.rest.split_at_checked(digits)?;
        let code = u32::from_str_radix(hex, 16).ok()?;
        self.rest = rest;
        Some(code)
    }

    fn unicode(&mut self) -> Option<char> {
        let first = self.hex(4)?;
        char::from_u32(first).or_else(|| {
            self.rest = self.rest.strip_prefix("\\u")?;
            char::decode_utf16([first as u16, self.hex(4)? as u16]).next()?.ok()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn strict(text: &str) -> Option<String> {
        JsonReader::up_to(1000).parse(text).map(|(json, _)| serde_json::Value::from(&json).to_string())
    }

    #[test]
    fn reads_a_script_literal() {
        let literal =
            r#"{a: 'x\u00e9\ud83c\udf82', /* c */ "b": [1.5, undefined, !0,], f: function(a, b) { g("}") }}; more()"#;
        assert_eq!(strict(literal).unwrap(), r#"{"a":"xé🎂","b":[1.5,null,true],"f":null}"#);
    }

    #[test]
    fn refuses_what_is_cut_off_or_too_deep() {
        assert_eq!(strict(r#"{"a": [1, 2"#), None);
        assert_eq!(strict("[)]"), None);
        assert!(strict(&format!("{}{}", "[".repeat(MAX_DEPTH), "]".repeat(MAX_DEPTH))).is_some());
        assert_eq!(strict(&format!("{}{}", "[".repeat(MAX_DEPTH + 1), "]".repeat(MAX_DEPTH + 1))), None);
    }
}
