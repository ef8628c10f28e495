//! Judges media queries for a desktop screen.

use cssparser::{ParseError, Parser, Token};

use super::value::{Value, WINDOW_WIDTH, pixels};

/// Whether one of a list of queries holds. One that asks for anything but the width does not.
pub fn applies(queries: &mut Parser) -> bool {
    let judge = |input: &mut Parser| Ok::<_, ParseError<()>>(holds(&Value::read(input)) == Some(true));
    queries.parse_comma_separated_ignoring_errors(judge).contains(&true)
}

fn holds(query: &Value) -> Option<bool> {
    let is_for_screen = |token: &Token| match token {
        Token::Ident(word) => {
            ["all", "screen", "only", "not", "and", "or"].iter().any(|own| word.eq_ignore_ascii_case(own))
        }
        _ => true,
    };
    let features: Vec<bool> = query.calls().map(|(_, feature)| has_width(feature)).collect::<Option<_>>()?;
    let fits = if query.has("or") { features.contains(&true) } else { !features.contains(&false) };
    Some((fits && query.tokens.iter().all(is_for_screen)) != query.has("not"))
}

/// Judges `min-width: 40em`, `width >= 40em` and `40em <= width < 60em`.
fn has_width(feature: &[Token]) -> Option<bool> {
    if let [Token::Ident(name), Token::Colon, width] = feature {
        return match &*name.to_ascii_lowercase() {
            "min-width" => Some(WINDOW_WIDTH >= pixels(width)?),
            "max-width" => Some(WINDOW_WIDTH <= pixels(width)?),
            _ => None,
        };
    }
    let size = |token: &Token| match token {
        Token::Ident(name) if name.eq_ignore_ascii_case("width") => Some(WINDOW_WIDTH),
        length => pixels(length),
    };
    let (left, sign, or_equal, rest) = match feature {
        [left, Token::Delim(sign), Token::Delim('='), rest @ ..] => (size(left)?, sign, true, rest),
        [left, Token::Delim(sign), rest @ ..] => (size(left)?, sign, false, rest),
        _ => return None,
    };
    let right = size(rest.first()?)?;
    let is_true = (or_equal && left == right) || (*sign == '<' && left < right) || (*sign == '>' && left > right);
    match rest.len() {
        1 => Some(is_true),
        3 | 4 => Some(is_true && has_width(rest)?),
        _ => None,
    }
}
