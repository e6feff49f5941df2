//! Java expressions, with no more brackets than they need.

use std::fmt;

/// How tightly an expression binds, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Choice,
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Prefix,
    Atom,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Java {
    text: String,
    binding: Binding,
    /// The plainest way to say the opposite, if that is not `!`.
    opposite: Option<String>,
}

impl fmt::Display for Java {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Java {
    fn new(text: String, binding: Binding) -> Self {
        Self { text, binding, opposite: None }
    }

    /// A name, a literal or a call.
    pub fn atom(text: impl Into<String>) -> Self {
        Self::new(text.into(), Binding::Atom)
    }

    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    pub fn size(&self) -> usize {
        self.text.len()
    }

    fn within(&self, binding: Binding) -> String {
        if self.binding < binding { format!("({})", self.text) } else { self.text.clone() }
    }

    /// `self.call`
    pub fn dot(&self, call: impl fmt::Display) -> Self {
        Self::atom(format!("{}.{call}", self.within(Binding::Atom)))
    }

    /// A minus, or a cast.
    pub fn prefixed(&self, prefix: &str) -> Self {
        Self::new(format!("{prefix}{}", self.within(Binding::Atom)), Binding::Prefix)
    }

    pub fn binary(&self, operator: &str, right: &Self) -> Self {
        let (binding, left_needs, right_needs) = match operator {
            "+" | "-" => (Binding::Sum, Binding::Sum, Binding::Product),
            "*" | "/" | "%" => (Binding::Product, Binding::Product, Binding::Prefix),
            _ => (Binding::Comparison, Binding::Sum, Binding::Sum),
        };
        let with = |operator| format!("{} {operator} {}", self.within(left_needs), right.within(right_needs));
        // `<` has no plain opposite, because of NaN.
        let opposite =
            [("==", "!="), ("!=", "==")].into_iter().find(|pair| pair.0 == operator).map(|pair| with(pair.1));
        Self { text: with(operator), binding, opposite }
    }

    pub fn not(&self) -> Self {
        match (self.text.as_str(), &self.opposite) {
            ("true", _) => Self::atom("false"),
            ("false", _) => Self::atom("true"),
            (_, Some(opposite)) => {
                Self { text: opposite.clone(), binding: self.binding, opposite: Some(self.text.clone()) }
            }
            _ => self.prefixed("!"),
        }
    }

    pub fn all(conditions: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(&mut conditions.into_iter(), " && ", Binding::And, ["true", "false"])
    }

    pub fn any(conditions: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(&mut conditions.into_iter(), " || ", Binding::Or, ["false", "true"])
    }

    fn joined(
        conditions: &mut dyn Iterator<Item = Self>,
        joint: &str,
        binding: Binding,
        [neutral, decisive]: [&str; 2],
    ) -> Self {
        let mut kept: Vec<Self> = Vec::new();
        for condition in conditions {
            if condition.is(decisive) {
                return condition;
            } else if !condition.is(neutral) && !kept.contains(&condition) {
                kept.push(condition);
            }
        }
        if kept.len() < 2 {
            return kept.pop().unwrap_or_else(|| Self::atom(neutral));
        }
        // Java needs no brackets around `&&` inside `||`, but a reader does.
        let operand = |condition: &Self| {
            condition.within(if condition.binding == binding { binding } else { Binding::Comparison })
        };
        Self::new(kept.iter().map(operand).collect::<Vec<_>>().join(joint), binding)
    }

    /// `self ? then : otherwise`
    pub fn choose(&self, then: &Self, otherwise: &Self) -> Self {
        Self::new(
            format!("{} ? {} : {otherwise}", self.within(Binding::Or), then.within(Binding::Or)),
            Binding::Choice,
        )
    }
}
