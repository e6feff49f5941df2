//! Standard output: JSON or styled text, and the exit code.

use std::fmt::{self, Display};
use std::io::{self, BufWriter, Write};

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use flink_opid::Diagnostic;
use flink_opid::diagnostic::Severity;
use flink_opid::words::keyword;
use serde::Serialize;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const ID: Style = AnsiColor::Cyan.on_default();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const DOUBT: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

/// The exit code.
#[derive(Clone, Copy)]
pub enum Status {
    Fine = 0,
    Faulty = 1,
    Unusable = 2,
    Undecided = 3,
}

/// Whether the user wants JSON.
#[derive(Clone, Copy)]
pub struct Output {
    pub json: bool,
}

impl Output {
    /// Prints `value` as JSON, or what `text` writes, whose styles reach only a terminal that wants them.
    pub fn print(
        self,
        value: &impl Serialize,
        text: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        if self.json {
            return print_json(value);
        }
        let mut styled = Vec::new();
        text(&mut styled)?;
        finish(anstream::stdout().write_all(&styled))
    }
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let written = serde_json::to_writer_pretty(&mut out, value).map_err(io::Error::from);
    finish(written.and_then(|()| writeln!(out)).and_then(|()| out.flush()))
}

/// Prints the text of a file, exactly as it is.
pub fn print_text(text: &str) -> Result<()> {
    finish(io::stdout().write_all(text.as_bytes()))
}

/// A reader that has seen enough, such as `head`, is no failure.
fn finish(written: io::Result<()>) -> Result<()> {
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

pub fn fail(error: &anyhow::Error) -> Status {
    anstream::eprintln!("{BAD}error{BAD:#}: {}", Plain(&format!("{error:#}")));
    Status::Unusable
}

/// Text from a user's file, with control characters spelt out so that it cannot steer the terminal.
pub struct Plain<'a>(pub &'a str);

impl Display for Plain<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.0.contains(char::is_control) {
            return f.pad(self.0);
        }
        let spell = |c: char| if c.is_control() { c.escape_default().collect() } else { String::from(c) };
        f.pad(&self.0.chars().map(spell).collect::<String>())
    }
}

pub fn diagnostics(out: &mut dyn Write, diagnostics: &[Diagnostic]) -> io::Result<()> {
    for diagnostic in diagnostics {
        let style = match diagnostic.severity {
            Severity::Error => BAD,
            Severity::Warning => DOUBT,
            Severity::Note => BOLD,
        };
        let (severity, code) = (keyword(diagnostic.severity), keyword(diagnostic.code));
        writeln!(out, "\n{style}{severity}[{code}]{style:#}: {}", Plain(&diagnostic.message))?;
        writeln!(out, "  {DIM}fix:{DIM:#} {}", Plain(&diagnostic.fix.description))?;
    }
    Ok(())
}
