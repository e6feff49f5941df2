//! From text to a tree, with SQL's precedence.

use winnow::ascii::{Caseless, digit1, multispace0};
use winnow::combinator::{alt, cut_err, delimited, fail, not, opt, preceded, repeat, separated, terminated};
use winnow::error::{ContextError, ErrMode};
use winnow::token::{none_of, one_of, take_while};
use winnow::{ModalResult, Parser, Stateful};

use crate::assemble::{Checked, Problem, Type};
use crate::diagnostic::Code;

const MOST_CHARACTERS: usize = 2_000;
const DEEPEST: usize = 24;
const KEYWORDS: [&str; 15] = [
    "AND", "AS", "BETWEEN", "CASE", "ELSE", "END", "FALSE", "IN", "IS", "LIKE", "NOT", "NULL", "OR", "THEN",
    "WHEN",
];

#[derive(Clone, Debug)]
pub enum Expression {
    Null,
    Boolean(bool),
    Number(String),
    Text(String),
    /// With `left` or `right`, if it says so.
    Field(Option<&'static str>, String),
    Cast(Box<Expression>, Type),
    /// `CASE` has its operand if any, then what follows each `WHEN` and `THEN`, and last what else.
    Operator(&'static str, Vec<Expression>),
    /// The name is in upper case. `COUNT(*)` has no arguments.
    Call(String, Vec<Expression>),
}

/// The text that is left, and how deeply it is nested.
type Input<'a> = Stateful<&'a str, usize>;
type Rule = fn(&mut Input) -> ModalResult<Expression>;

pub fn parse(text: &str) -> Checked<Expression> {
    let refuse = |message: String| Problem::new(Code::InvalidExpression, message);
    if text.chars().count() > MOST_CHARACTERS {
        return Err(refuse(format!("an expression has at most {MOST_CHARACTERS} characters")));
    }
    terminated(expression, multispace0).parse(Input { input: text, state: 0 }).map_err(|error| {
        refuse(match text[error.offset()..].trim() {
            "" if text.trim().is_empty() => "the expression is empty".into(),
            "" => format!("`{}` is not finished", text.trim()),
            rest => format!(
                "the expression makes no sense from `{}` on",
                rest.chars().take(30).collect::<String>()
            ),
        })
    })
}

fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// A symbol, or a whole word in any case.
fn token<'a>(text: &'static str) -> impl Parser<Input<'a>, &'static str, ErrMode<ContextError>> {
    let goes_on = move |c: char| is_word_character(c) && text.starts_with(is_word_character);
    (multispace0, Caseless(text), not(one_of(goes_on))).value(text)
}

fn any_token(input: &mut Input, texts: &[&'static str]) -> Option<&'static str> {
    texts.iter().find_map(|text| opt(token(text)).parse_next(input).ok().flatten())
}

fn expression(input: &mut Input) -> ModalResult<Expression> {
    if input.state == DEEPEST {
        return cut_err(fail).parse_next(input);
    }
    input.state += 1;
    let parsed =
        infix(input, &["OR"], |input| infix(input, &["AND"], |input| prefix(input, "NOT", predicate)));
    input.state -= 1;
    parsed
}

fn infix(input: &mut Input, operators: &[&'static str], operand: Rule) -> ModalResult<Expression> {
    let mut left = operand(input)?;
    while let Some(operator) = any_token(input, operators) {
        left = Expression::Operator(operator, vec![left, cut_err(operand).parse_next(input)?]);
    }
    Ok(left)
}

fn prefix(input: &mut Input, operator: &'static str, operand: Rule) -> ModalResult<Expression> {
    let count: usize = repeat(0.., token(operator)).parse_next(input)?;
    // Two cancel out, but must still be given an operand of their type.
    let times = if count > 2 { 2 - count % 2 } else { count };
    Ok((0..times).fold(operand(input)?, |operand, _| Expression::Operator(operator, vec![operand])))
}

fn predicate(input: &mut Input) -> ModalResult<Expression> {
    let left = sum(input)?;
    if let Some(operator) = any_token(input, &["<=", ">=", "<>", "!=", "=", "<", ">"]) {
        return Ok(Expression::Operator(operator, vec![left, cut_err(sum).parse_next(input)?]));
    }
    let is_test = any_token(input, &["IS"]).is_some();
    let is_negated = any_token(input, &["NOT"]).is_some();
    let tested = match any_token(input, if is_test { &["NULL"] } else { &["IN", "BETWEEN", "LIKE"] }) {
        None if is_test || is_negated => return cut_err(fail).parse_next(input),
        None => return Ok(left),
        Some("NULL") => Expression::Operator("IS NULL", vec![left]),
        Some("IN") => {
            Expression::Operator("IN", [vec![left], cut_err(arguments).parse_next(input)?].concat())
        }
        Some("LIKE") => Expression::Operator("LIKE", vec![left, cut_err(sum).parse_next(input)?]),
        Some(_) => {
            let (low, _, high) = cut_err((sum, token("AND"), sum)).parse_next(input)?;
            Expression::Operator("BETWEEN", vec![left, low, high])
        }
    };
    Ok(if is_negated { Expression::Operator("NOT", vec![tested]) } else { tested })
}

fn sum(input: &mut Input) -> ModalResult<Expression> {
    infix(input, &["+", "-", "||"], |input| {
        infix(input, &["*", "/", "%"], |input| prefix(input, "-", primary))
    })
}

fn primary(input: &mut Input) -> ModalResult<Expression> {
    multispace0(input)?;
    let exponent = (one_of(['e', 'E']), opt(one_of(['+', '-'])), digit1);
    let number = (digit1, opt(('.', digit1)), opt(exponent))
        .take()
        .map(|digits: &str| Expression::Number(digits.into()));
    let ty = |input: &mut Input| {
        let ty = Type::ALL.into_iter().find(|ty| any_token(input, &[ty.sql()]).is_some());
        ty.map_or_else(|| fail(input), Ok)
    };
    let cast = preceded((token("CAST"), token("(")), cut_err((expression, token("AS"), ty, token(")"))));
    let side = opt(terminated(alt((token("left"), token("right"))), '.'));
    let star = (token("("), token("*"), token(")")).map(|_| Vec::new());
    alt((
        alt((
            token("NULL").value(Expression::Null),
            token("TRUE").value(Expression::Boolean(true)),
            token("FALSE").value(Expression::Boolean(false)),
        )),
        number,
        quoted('\'').map(Expression::Text),
        preceded('(', cut_err(terminated(expression, token(")")))),
        preceded(token("CASE"), cut_err(case)),
        cast.map(|(operand, _, ty, _)| Expression::Cast(Box::new(operand), ty)),
        (word, alt((star, arguments)))
            .map(|(name, arguments)| Expression::Call(name.to_ascii_uppercase(), arguments)),
        (side, alt((word, quoted('`'), quoted('"')))).map(|(side, name)| Expression::Field(side, name)),
    ))
    .parse_next(input)
}

fn arguments(input: &mut Input) -> ModalResult<Vec<Expression>> {
    preceded(token("("), cut_err(terminated(separated(0.., expression, token(",")), token(")"))))
        .parse_next(input)
}

/// Both forms: with conditions, and with values to compare an operand with.
fn case(input: &mut Input) -> ModalResult<Expression> {
    let operand = opt(expression).parse_next(input)?;
    let arm = preceded(token("WHEN"), cut_err((expression, token("THEN"), expression)));
    let (arms, otherwise, _): (Vec<_>, _, _) =
        (repeat(1.., arm), opt(preceded(token("ELSE"), cut_err(expression))), token("END"))
            .parse_next(input)?;
    let arms = arms.into_iter().flat_map(|(when, _, then)| [when, then]);
    let operands = operand.into_iter().chain(arms).chain([otherwise.unwrap_or(Expression::Null)]);
    Ok(Expression::Operator("CASE", operands.collect()))
}

fn word(input: &mut Input) -> ModalResult<String> {
    let is_name = |word: &str| KEYWORDS.iter().all(|keyword| !keyword.eq_ignore_ascii_case(word));
    take_while(1.., is_word_character).verify(is_name).map(String::from).parse_next(input)
}

/// Inside, the quote is written twice.
fn quoted<'a>(quote: char) -> impl Parser<Input<'a>, String, ErrMode<ContextError>> {
    delimited(quote, repeat(0.., alt((none_of(quote), (quote, quote).value(quote)))), cut_err(quote))
}
