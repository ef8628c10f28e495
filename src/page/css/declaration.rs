//! Reads a block of declarations.

use cssparser::{
    AtRuleParser, CowRcStr, DeclarationParser, Delimiter, ParseError, Parser, ParserState, QualifiedRuleParser,
    RuleBodyItemParser, RuleBodyParser, parse_important,
};

use super::value::Value;

#[derive(Debug)]
pub struct Declaration<'i> {
    /// In lower case.
    pub property: CowRcStr<'i>,
    pub value: Value<'i>,
    pub important: bool,
}

/// The declarations of a rule or a `style` attribute, in the order in which they overrule each other.
/// Broken ones and nested rules are passed over.
pub fn declarations(block: &str) -> Vec<Declaration<'_>> {
    let mut all: Vec<_> = RuleBodyParser::new(&mut Parser::new(block), &mut Body).flatten().collect();
    all.sort_by_key(|declaration| declaration.important);
    all
}

struct Body;

impl<'i> DeclarationParser<'i> for Body {
    type Declaration = Declaration<'i>;
    type Error = ();

    fn parse_value(
        &mut self,
        name: CowRcStr<'i>,
        input: &mut Parser<'i>,
        _: &ParserState,
    ) -> Result<Declaration<'i>, ParseError<()>> {
        let end = Delimiter::Bang | Delimiter::CurlyBracketBlock;
        let value = input.parse_until_before(end, |input| Ok::<_, ParseError<()>>(Value::read(input)))?;
        let important = input.try_parse(parse_important).is_ok();
        let has_capitals = name.bytes().any(|byte| byte.is_ascii_uppercase());
        let property = if has_capitals { name.to_ascii_lowercase().into() } else { name };
        Ok(Declaration { property, value, important })
    }
}

impl<'i> QualifiedRuleParser<'i> for Body {
    type Prelude = ();
    type QualifiedRule = Declaration<'i>;
    type Error = ();
}

impl<'i> AtRuleParser<'i> for Body {
    type Prelude = ();
    type AtRule = Declaration<'i>;
    type Error = ();
}

impl<'i> RuleBodyItemParser<'i, Declaration<'i>, ()> for Body {
    fn parse_declarations(&self) -> bool {
        true
    }

    fn parse_qualified(&self) -> bool {
        true
    }
}
