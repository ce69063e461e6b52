//! Parses the C-like templates in which families are written. `docs/families.md` describes the language.

use strum::VariantArray;

use super::constants::{Number, is_constant_function};
use crate::ir::{Form, Op};

#[derive(Clone, Debug)]
pub enum Term {
    Number(Number),
    Name(String),
    Operator(Op, Vec<Term>),
    /// A cast, a built-in function, or a function on constants.
    Call(String, Vec<Term>),
    Element(String, Box<Term>),
}

#[derive(Clone, Debug)]
pub enum Step {
    Assign(Term, Term),
    If { condition: Term, then: Vec<Step>, otherwise: Vec<Step> },
    Loop { init: Vec<Step>, condition: Term, step: Vec<Step>, body: Vec<Step> },
    Switch(Term, Vec<(Option<Term>, Vec<Step>)>),
    Break,
    Continue,
}

/// Statements, followed by the expression that is their result.
#[derive(Clone, Debug, Default)]
pub struct Template {
    pub steps: Vec<Step>,
    pub result: Option<Term>,
}

impl Term {
    /// Whether the term is computed when a family is instantiated. Such a term has no names in lower case.
    pub fn is_constant(&self) -> bool {
        match self {
            Term::Number(_) => true,
            Term::Name(name) => name.starts_with(char::is_uppercase),
            Term::Operator(_, args) => args.iter().all(Term::is_constant),
            Term::Call(name, args) => is_constant_function(name) && args.iter().all(Term::is_constant),
            Term::Element(..) => false,
        }
    }
}

/// Splits `text` into names, numbers and operators.
pub fn tokens(mut text: &str) -> Vec<&str> {
    const LONG: [&str; 16] =
        ["<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "+=", "-=", "*=", "&=", "|=", "^="];
    let is_word = |it: char| it.is_ascii_alphanumeric() || it == '_' || it == '.';
    let next = || {
        text = text.trim_start();
        let length = match text.chars().next()? {
            first if is_word(first) => text.find(|it| !is_word(it)).unwrap_or(text.len()),
            first => LONG.iter().find(|it| text.starts_with(**it)).map_or(first.len_utf8(), |it| it.len()),
        };
        let token;
        (token, text) = text.split_at(length);
        Some(token)
    };
    std::iter::from_fn(next).collect()
}

fn infix(symbol: &str) -> Option<(Op, u8)> {
    Op::VARIANTS.iter().find_map(|&op| match op.form() {
        Form::Infix(own, precedence) if own == symbol => Some((op, precedence)),
        _ => None,
    })
}

struct Parser<'a> {
    rest: &'a [&'a str],
}

impl Template {
    /// Panics at a syntax error, because all templates are part of clfuzz and a test parses each.
    pub fn parse(text: &str) -> Template {
        Parser { rest: &tokens(text) }.template().unwrap_or_else(|| panic!("a template has a syntax error: {text}"))
    }
}

impl<'a> Parser<'a> {
    fn next(&mut self) -> Option<&'a str> {
        self.rest.split_off_first().copied()
    }

    fn peek(&self) -> &'a str {
        self.rest.first().copied().unwrap_or_default()
    }

    fn eat(&mut self, token: &str) -> bool {
        self.peek() == token && self.next().is_some()
    }

    /// Parses a part with `parse`, and then `token`.
    fn until<T>(&mut self, token: &str, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        parse(self).filter(|_| self.eat(token))
    }

    fn template(&mut self) -> Option<Template> {
        let mut steps = Vec::new();
        while !self.rest.is_empty() {
            let start = self.rest;
            let Some(step) = self.step() else {
                self.rest = start;
                let result = self.term().filter(|_| self.rest.is_empty())?;
                return Some(Template { steps, result: Some(result) });
            };
            steps.push(step);
        }
        Some(Template { steps, result: None })
    }

    fn steps_before(&mut self, ends: &[&str]) -> Option<Vec<Step>> {
        std::iter::from_fn(|| (!ends.contains(&self.peek())).then(|| self.step())).collect()
    }

    fn block(&mut self) -> Option<Vec<Step>> {
        if self.eat("{") { self.until("}", |it| it.steps_before(&["}"])) } else { Some(vec![self.step()?]) }
    }

    fn step(&mut self) -> Option<Step> {
        let keyword = ["if", "while", "for", "switch"].into_iter().find(|it| self.eat(it) && self.eat("("));
        Some(match keyword {
            Some("if") => Step::If {
                condition: self.until(")", Self::term)?,
                then: self.block()?,
                otherwise: if self.eat("else") { self.block()? } else { Vec::new() },
            },
            Some("while") => {
                Step::Loop { init: vec![], condition: self.until(")", Self::term)?, step: vec![], body: self.block()? }
            }
            Some("for") => Step::Loop {
                init: vec![self.until(";", Self::assignment)?],
                condition: self.until(";", Self::term)?,
                step: vec![self.until(")", Self::assignment)?],
                body: self.block()?,
            },
            Some(_) => {
                let (value, mut arms) = (self.until(")", Self::term).filter(|_| self.eat("{"))?, Vec::new());
                while !self.eat("}") {
                    let label =
                        self.until(":", |it| if it.next()? == "case" { it.term().map(Some) } else { Some(None) });
                    arms.push((label?, self.steps_before(&["case", "default", "}"])?));
                }
                Step::Switch(value, arms)
            }
            None if self.eat("break") => self.until(";", |_| Some(Step::Break))?,
            None if self.eat("continue") => self.until(";", |_| Some(Step::Continue))?,
            None => self.assignment().filter(|_| self.eat(";") || self.rest.is_empty())?,
        })
    }

    fn assignment(&mut self) -> Option<Step> {
        let (place, symbol) = (self.primary()?, self.next()?.strip_suffix('=')?);
        if symbol.is_empty() {
            return Some(Step::Assign(place, self.term()?));
        }
        let (op, _) = infix(symbol).filter(|(op, _)| op.has_compound_assignment())?;
        Some(Step::Assign(place.clone(), Term::Operator(op, vec![place, self.term()?])))
    }

    fn term(&mut self) -> Option<Term> {
        let first = self.binary(0)?;
        if !self.eat("?") {
            return Some(first);
        }
        Some(Term::Operator(Op::Ternary, vec![first, self.until(":", Self::term)?, self.term()?]))
    }

    fn binary(&mut self, above: u8) -> Option<Term> {
        let mut left = self.primary()?;
        while let Some((op, precedence)) = infix(self.peek()).filter(|(_, precedence)| *precedence > above) {
            self.next();
            left = Term::Operator(op, vec![left, self.binary(precedence)?]);
        }
        Some(left)
    }

    fn primary(&mut self) -> Option<Term> {
        Some(match self.next()? {
            "(" => self.until(")", Self::term)?,
            "same" => self.primary()?,
            "-" => Term::Operator(Op::Negate, vec![self.primary()?]),
            "~" => Term::Operator(Op::Complement, vec![self.primary()?]),
            "!" => Term::Operator(Op::LogicalNot, vec![self.primary()?]),
            word if !word.starts_with(char::is_alphabetic) => Term::Number(Number::parse(word)?),
            name if self.eat("[") => Term::Element(name.into(), self.until("]", Self::term)?.into()),
            name if self.eat("(") => {
                let mut args = Vec::new();
                while !self.eat(")") {
                    args.push(self.term().filter(|_| self.eat(",") || self.peek() == ")")?);
                }
                Term::Call(name.into(), args)
            }
            name => Term::Name(name.into()),
        })
    }
}
