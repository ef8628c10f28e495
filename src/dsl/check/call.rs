//! Checks one call against the function table.

use std::ops::Range;

use super::{Checker, Typed};
use crate::diagnostic::did_you_mean;
use crate::dsl::eval::column::goes_item_by_item;
use crate::dsl::expr::{Argument, Expr};
use crate::dsl::parse::{Call, Form, Syntax};
use crate::dsl::signature::{Function, Input, Output, Parameter};
use crate::dsl::{Fault, Type, functions};
use crate::page::Selector;
use crate::text::Term;

impl Checker<'_> {
    pub(super) fn call(&mut self, call: &Call, span: Range<usize>) -> Result<Typed, Fault> {
        let input = call.input.as_deref().map(|input| self.check(input)).transpose()?;
        let function = find(call, input.as_ref().map(|input| input.output))?;
        check_count(function, call, span.end)?;
        match (function.input, input) {
            (Input::PageOrNodes { including_self }, Some(input)) => {
                let (own, read_before) = (call.name_span.start..span.end, self.uses.variables.len());
                let everywhere = self.apply(function, call, None, own.clone())?;
                let everywhere = self.share(everywhere, own, read_before);
                let reach = input.reach.max(everywhere.reach);
                Ok(Typed {
                    expr: Expr::Inside(Box::new([input.expr, everywhere.expr]), including_self),
                    output: Type::Node,
                    reach,
                })
            }
            (_, input) => self.apply(function, call, input, span),
        }
    }

    fn apply(
        &mut self,
        function: &'static Function,
        call: &Call,
        input: Option<Typed>,
        span: Range<usize>,
    ) -> Result<Typed, Fault> {
        if function.parameters == [Parameter::Result] {
            let name = call.arguments.first().map(literal).transpose()?.unwrap_or_default();
            return self.variable(&format!("{}:{name}", function.name), span);
        } else if function.name == "purpose" {
            // It needs every field labelled, as `inputs` does, so the search for cycles must know.
            self.uses.variables.push(("inputs:any".into(), span));
        }
        let input_type = input.as_ref().map_or(Type::Node, |input| input.output);
        let mut reach = input.as_ref().map_or(0, |input| input.reach);
        let (mut arguments, mut argument_type) = (Vec::new(), input_type);
        let parameters = function.parameters.iter().chain(function.parameters.last().into_iter().cycle());
        for (&parameter, syntax) in parameters.zip(&call.arguments) {
            arguments.push(match self.value_argument(parameter, syntax, input_type)? {
                Some(value) => {
                    (reach, argument_type) = (reach.max(value.reach), value.output);
                    Argument::Value(value.expr)
                }
                None => self.literal_argument(parameter, syntax)?,
            });
        }
        let output = match function.output {
            Output::Of(output) => output,
            Output::Input => input_type,
            Output::Argument => argument_type,
        };
        let item_by_item = goes_item_by_item(function.name, &arguments);
        Ok(Typed {
            expr: Expr::Call { function, input: input.map(|input| Box::new(input.expr)), arguments, item_by_item },
            output,
            reach,
        })
    }

    /// Compiles an argument that is evaluated; a literal one gives `None`.
    fn value_argument(&mut self, parameter: Parameter, syntax: &Syntax, input: Type) -> Result<Option<Typed>, Fault> {
        let wanted = match (parameter, &syntax.form) {
            (Parameter::Selector, _) | (Parameter::Nodes, Form::Text(_)) => return self.selector(syntax).map(Some),
            (Parameter::Nodes, _) => Type::Node,
            (Parameter::Value(wanted), _) => wanted,
            (Parameter::Condition, _) => return self.check(syntax).map(Some),
            (Parameter::PerItem, _) => {
                self.its.push(input);
                let body = self.check(syntax);
                self.its.pop();
                return body.map(|body| Some(Typed { reach: body.reach.saturating_sub(1), ..body }));
            }
            _ => return Ok(None),
        };
        match self.check(syntax)? {
            value if value.output == wanted => Ok(Some(value)),
            value if wanted == Type::Text && value.output.reads_as_text() => Ok(Some(value.into_text())),
            value => {
                Err(Fault::new(format!("expected {wanted}, but this gives {}", value.output), syntax.span.clone()))
            }
        }
    }

    fn selector(&mut self, syntax: &Syntax) -> Result<Typed, Fault> {
        let css = literal(syntax)?;
        let selector =
            Selector::parse(css).map_err(|cause| Fault::new(format!("bad selector: {cause}"), syntax.span.clone()))?;
        self.uses.selectors.push((css.to_owned(), syntax.span.clone()));
        Ok(Typed::closed(Expr::Select(selector), Type::Node).shared(format!("select {css}")))
    }

    fn literal_argument(&mut self, parameter: Parameter, syntax: &Syntax) -> Result<Argument, Fault> {
        let (text, span) = (literal(syntax)?, syntax.span.clone());
        Ok(match parameter {
            Parameter::Pattern => Argument::Pattern(self.scope.pattern(text).map_err(|cause| Fault::new(cause, span))?),
            Parameter::Terms => {
                self.uses.terms.push((text.to_owned(), span));
                Argument::Term(Term::new(text), text.into())
            }
            Parameter::Choice(choices) => {
                Argument::Choice(choices.iter().position(|choice| *choice == text).ok_or_else(|| {
                    let help = did_you_mean(text, choices.iter().copied())
                        .unwrap_or_else(|| format!("choose from {}", choices.join(", ")));
                    Fault::new(format!("`{text}` is not a choice here"), span).help(help)
                })?)
            }
            _ => Argument::Literal(text.into()),
        })
    }
}

fn literal<'t>(syntax: &Syntax<'t>) -> Result<&'t str, Fault> {
    match syntax.form {
        Form::Text(text) => Ok(text),
        _ => Err(Fault::new("expected quoted text", syntax.span.clone())),
    }
}

fn accepts(function: &Function, input: Option<Type>) -> bool {
    match (function.input, input) {
        (Input::Page | Input::PageOrNodes { .. }, None) | (Input::Any, Some(_)) => true,
        (Input::PageOrNodes { .. }, Some(input)) => input == Type::Node,
        (Input::Of(types), Some(input)) => types.contains(&input),
        _ => false,
    }
}

fn find(call: &Call, input: Option<Type>) -> Result<&'static Function, Fault> {
    let named = functions().find(|function| function.name == call.name);
    named.filter(|function| accepts(function, input)).ok_or_else(|| {
        let message = match input {
            Some(input) => format!("no function `{}` for {input}", call.name),
            None => format!("no function `{}` starts an expression", call.name),
        };
        let fitting = functions().filter(|function| accepts(function, input)).map(|function| function.name);
        let help = named.map(|function| format!("it is used as in `{}`", function.example.0));
        Fault::new(message, call.name_span.clone()).help(help.or_else(|| did_you_mean(call.name, fitting)))
    })
}

fn check_count(function: &Function, call: &Call, end: usize) -> Result<(), Fault> {
    let (wanted, given) = (function.parameters.len(), call.arguments.len());
    let fits = match function.parameters.last() {
        Some(Parameter::Terms | Parameter::Literals(_)) => given >= wanted,
        Some(Parameter::Result) => given <= 1,
        _ => given == wanted,
    };
    if fits {
        return Ok(());
    }
    let message =
        format!("`{}` takes {wanted} argument{}, not {given}", function.name, if wanted == 1 { "" } else { "s" });
    Err(Fault::new(message, call.name_span.start..end).help(format!("as in `{}`", function.example.0)))
}
