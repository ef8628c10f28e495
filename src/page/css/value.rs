//! The value of a declaration: its keywords, lengths and functions.

use cssparser::{ParseError, Parser, Token, match_ignore_ascii_case};
use smallvec::SmallVec;

/// The window in which a file is taken to be shown, in pixels.
pub const WINDOW_WIDTH: f32 = 1280.0;
const WINDOW_HEIGHT: f32 = 800.0;
/// A browser's default font size.
const EM: f32 = 16.0;

/// Some tokens, without comments and white space.
#[derive(Debug, Default)]
pub struct Value<'i> {
    /// As written, from the first token to the last.
    pub text: &'i str,
    /// A function or bracket is one token.
    pub tokens: SmallVec<[Token<'i>; 2]>,
    /// The tokens in each function or bracket, without commas, under the function's place in `tokens`.
    inner: Vec<(usize, Vec<Token<'i>>)>,
}

impl<'i> Value<'i> {
    /// Takes all that is left of the input.
    pub fn read(input: &mut Parser<'i>) -> Self {
        let mut value = Self::default();
        input.skip_whitespace();
        let start = input.position();
        while let Ok(token) = input.next().cloned() {
            if matches!(token, Token::Function(_) | Token::ParenthesisBlock) {
                let arguments = input.parse_nested_block(|input| {
                    let tokens = std::iter::from_fn(|| input.next().ok().cloned());
                    Ok::<_, ParseError<()>>(tokens.filter(|token| *token != Token::Comma).collect())
                });
                value.inner.push((value.tokens.len(), arguments.unwrap_or_default()));
            }
            value.tokens.push(token);
            value.text = input.slice_from(start);
        }
        value
    }

    /// Whether it is this keyword and no more.
    pub fn is(&self, keyword: &str) -> bool {
        self.tokens.len() == 1 && self.has(keyword)
    }

    pub fn has(&self, keyword: &str) -> bool {
        self.tokens.iter().any(|token| matches!(token, Token::Ident(word) if word.eq_ignore_ascii_case(keyword)))
    }

    pub fn pixels(&self) -> Option<f32> {
        if let [only] = &self.tokens[..] { pixels(only) } else { None }
    }

    /// Each function's name and arguments. A bare bracket has an empty name.
    pub fn calls(&self) -> impl Iterator<Item = (&str, &[Token<'i>])> {
        self.inner.iter().map(|(place, arguments)| match &self.tokens[*place] {
            Token::Function(name) => (&**name, &arguments[..]),
            _ => ("", &arguments[..]),
        })
    }
}

/// A length, if its unit is known and it needs no layout.
pub fn pixels(token: &Token) -> Option<f32> {
    let Token::Dimension { value, unit, .. } = token else { return fraction(token).filter(|number| *number == 0.0) };
    let unit = match_ignore_ascii_case! { unit,
        "px" => 1.0,
        "em" | "rem" | "lh" | "rlh" | "ic" | "pc" => EM,
        "ex" | "ch" => EM / 2.0,
        "pt" => 96.0 / 72.0,
        "in" => 96.0,
        "cm" => 96.0 / 2.54,
        "mm" => 96.0 / 25.4,
        "vw" | "svw" | "lvw" | "dvw" | "vi" | "vmax" => WINDOW_WIDTH / 100.0,
        "vh" | "svh" | "lvh" | "dvh" | "vb" | "vmin" => WINDOW_HEIGHT / 100.0,
        _ => return None,
    };
    Some(value * unit)
}

/// A number or a percentage.
pub fn fraction(token: &Token) -> Option<f32> {
    match *token {
        Token::Number { value, .. } | Token::Percentage { unit_value: value, .. } => Some(value),
        _ => None,
    }
}
