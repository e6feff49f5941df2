//! Writing Java source: templates, line breaks and imports.

use rustc_hash::FxHashSet;

/// The widest that a call is left on one line. Statements are indented by less than a third of that.
const WIDTH: usize = 76;

/// Every class that the templates and the operators use, one to a line.
const CLASSES: &str = include_str!("templates/imports.txt");

pub const PACKAGE: &str = "pipeline";

/// Replaces each `{{key}}`. A value of several lines is indented as its line is, and an empty one takes with it
/// a line that it has to itself. Values are not searched for keys.
pub fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let mut text = String::new();
    for line in template.lines() {
        let (indent, start) = (&line[..line.len() - line.trim_start().len()], text.len());
        let mut rest = line;
        while let Some((before, (key, after))) =
            rest.split_once("{{").and_then(|(before, open)| Some((before, open.split_once("}}")?)))
        {
            let (_, value) = values.iter().find(|(name, _)| *name == key).expect("every key has a value");
            text += before;
            text += &indented(value, indent);
            rest = after;
        }
        text += rest;
        // A value that starts with an empty line leaves the indent on it.
        if text[start..].strip_prefix(indent).is_some_and(|rest| rest.starts_with('\n')) {
            text.replace_range(start..start + indent.len(), "");
        }
        if rest != line && text[start..].trim().is_empty() {
            text.truncate(start);
        } else {
            text.push('\n');
        }
    }
    text
}

/// Indents all lines but the first and the empty ones.
pub fn indented(text: &str, indent: &str) -> String {
    let mut lines = text.split('\n');
    let first = lines.next().unwrap_or_default().to_owned();
    lines.fold(first, |text, line| if line.is_empty() { text + "\n" } else { text + "\n" + indent + line })
}

/// `callee(a, b)`, or one argument to a line if that is long.
pub fn call(callee: &str, arguments: &[impl AsRef<str>]) -> String {
    let arguments: Vec<&str> = arguments.iter().map(AsRef::as_ref).collect();
    let line = format!("{callee}({})", arguments.join(", "));
    if line.len() <= WIDTH && !line.contains('\n') || arguments.is_empty() {
        return line;
    }
    format!("{callee}(\n  {}\n)", indented(&arguments.join(",\n"), "  "))
}

/// `receiver.a().b()`, with one call to a line. Each call starts with its dot.
pub fn chain(receiver: &str, calls: &[impl AsRef<str>]) -> String {
    calls.iter().fold(receiver.to_owned(), |text, call| text + "\n  " + &indented(call.as_ref(), "  "))
}

pub fn lines(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().collect::<Vec<_>>().join("\n")
}

/// Whether a class of this name may be imported.
pub fn is_library_class(name: &str) -> bool {
    CLASSES.lines().any(|class| class.rsplit('.').next() == Some(name))
}

/// The names that some code starts an expression or a type with, outside its strings and its comments.
pub fn mentions(code: &str) -> FxHashSet<String> {
    let code = code.replace("\\\\", "").replace("\\\"", "").replace("'\"'", "");
    let lines = code.lines().filter(|line| !line.trim_start().starts_with(['/', '*']));
    let outside_strings = lines.flat_map(|line| line.split('"').step_by(2));
    let paths = outside_strings
        .flat_map(|text| text.split(|c: char| !c.is_ascii_alphanumeric() && c != '.' && c != '_'));
    paths.filter_map(|path| path.split('.').next()).map(Into::into).collect()
}

/// A class as a file, with its package and the imports that it needs.
pub fn file(class: &str) -> String {
    let used = mentions(class);
    let imports =
        CLASSES.lines().filter(|class| class.rsplit('.').next().is_some_and(|name| used.contains(name)));
    let imports: String = imports.map(|class| format!("import {class};\n")).collect();
    format!("package {PACKAGE};\n\n{imports}{}{class}", if imports.is_empty() { "" } else { "\n" })
}
