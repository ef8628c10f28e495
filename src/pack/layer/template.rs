//! The lines that packs write for the text map: text with `{key}` slots and `<optional parts>`.

#[derive(Debug, Clone, PartialEq)]
pub struct Template(pub Vec<Piece>);

#[derive(Debug, Clone, PartialEq)]
pub enum Piece {
    Text(String),
    /// Dotted paths of keys, of which the first with a value is shown. An empty one is the value in hand.
    Slot(Vec<Vec<String>>),
    /// The key of a flag. It counts as a filled slot where the flag is false.
    Unset(String),
    /// Left out if one of its slots is empty.
    Optional(Template),
}

impl Template {
    pub fn parse(text: &str) -> Result<Self, String> {
        let (mut pieces, mut rest) = (Vec::new(), text);
        while let Some(at) = rest.find(['{', '<']) {
            pieces.push(Piece::Text(rest[..at].to_owned()));
            let (open, close) = if rest[at..].starts_with('{') { ('{', '}') } else { ('<', '>') };
            let (inner, after) = rest[at + 1..].split_once(close).ok_or(format!("a `{open}` is never closed"))?;
            pieces.push(match open {
                '{' if inner.starts_with('!') => Piece::Unset(inner[1..].to_owned()),
                '{' => Piece::Slot(inner.split('|').map(keys).collect()),
                _ => Piece::Optional(Self::parse(inner)?),
            });
            rest = after;
        }
        pieces.push(Piece::Text(rest.to_owned()));
        Ok(Self(pieces))
    }
}

fn keys(path: &str) -> Vec<String> {
    path.split('.').filter(|key| !key.is_empty()).map(String::from).collect()
}
