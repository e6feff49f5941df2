//! Rows from JSON, CSV or the mysql client's output. One text may hold both tables.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::Config;
use crate::job::Verbatim;
use crate::{Error, Result};

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Column {
    Job,
    Ordinal,
    /// The row's own key, which for a node with no `NodeId` is that too.
    Id,
    NodeId,
    Type,
    Name,
    Uid,
    Parallelism,
    Source,
    Target,
    Partitioning,
    Input,
    Config,
}

/// The values that are not null, of the columns that are known.
pub type Row = BTreeMap<Column, String>;

impl Column {
    /// Case and underscores play no part.
    fn named(name: &str) -> Option<Self> {
        let name: String =
            name.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_ascii_lowercase();
        let stem = name.strip_suffix("id").unwrap_or(&name);
        Some(match (&*name, stem.strip_suffix("node").unwrap_or(stem)) {
            ("jobid" | "flowid" | "dagid", _) => Self::Job,
            ("ordinal" | "order" | "sort" | "sortorder" | "seq", _) => Self::Ordinal,
            ("id", _) => Self::Id,
            ("nodeid", _) => Self::NodeId,
            ("type" | "kind" | "nodetype", _) => Self::Type,
            ("name" | "nodename", _) => Self::Name,
            ("uid", _) => Self::Uid,
            ("parallelism", _) => Self::Parallelism,
            ("partitioning" | "shipstrategy", _) => Self::Partitioning,
            ("input", _) => Self::Input,
            ("config", _) => Self::Config,
            (_, "source" | "src" | "from" | "parent" | "upstream") => Self::Source,
            (_, "target" | "dst" | "to" | "child" | "downstream") => Self::Target,
            _ => return None,
        })
    }
}

fn bad(cause: impl std::fmt::Display) -> Error {
    Error::Import(format!("these are not rows of flink_node and flink_relation: {cause}"))
}

pub fn read(text: &str) -> Result<Vec<Row>> {
    crate::limits::check(text)?;
    crate::limits::check_items(text, b'\n', "lines")?;
    let text = text.trim_start_matches('\u{feff}').trim_start();
    if text.starts_with(['[', '{']) {
        json(text)
    } else if text.lines().any(|line| line.starts_with("+-")) {
        boxed(text)
    } else if text.lines().any(is_row_mark) {
        Ok(vertical(text))
    } else {
        delimited(text)
    }
}

fn row<'a>(cells: impl Iterator<Item = (Option<Column>, &'a str)>) -> Row {
    let cells = cells.filter(|(_, value)| !matches!(*value, "" | "NULL" | "\\N"));
    cells.filter_map(|(column, value)| Some((column?, value.to_owned()))).collect()
}

/// The columns of a line of names, if it is that of either table.
fn header<'a>(cells: impl Iterator<Item = &'a str>) -> Option<Vec<Option<Column>>> {
    let columns: Vec<_> = cells.map(Column::named).collect();
    let has = |column| columns.contains(&Some(column));
    (has(Column::Source) && has(Column::Target)
        || has(Column::Type) && (has(Column::Id) || has(Column::NodeId)))
    .then_some(columns)
}

/// A list of rows, one row to a line, or an object with such a list for each table.
fn json(text: &str) -> Result<Vec<Row>> {
    let mut objects: Vec<Config> = Vec::new();
    for value in serde_json::Deserializer::from_str(text).into_iter::<&RawValue>() {
        let value = value.map_err(bad)?.get();
        if value.starts_with('[') {
            objects.extend(serde_json::from_str::<Vec<Config>>(value).map_err(bad)?);
            continue;
        }
        let object: Config = serde_json::from_str(value).map_err(bad)?;
        match header(object.keys().map(String::as_str)) {
            Some(_) => objects.push(object),
            None => objects.extend(
                object
                    .values()
                    .filter_map(|list| serde_json::from_str::<Vec<Config>>(list.get()).ok())
                    .flatten(),
            ),
        }
    }
    let cell = |(name, value): (&String, &Verbatim)| {
        let text =
            serde_json::from_str::<Option<String>>(value.get()).unwrap_or_else(|_| Some(value.get().into()));
        Some((Column::named(name)?, text.filter(|text| !text.is_empty())?))
    };
    Ok(objects.iter().map(|object| object.iter().filter_map(cell).collect()).collect())
}

/// The tables that the client draws for a terminal.
fn boxed(text: &str) -> Result<Vec<Row>> {
    let (mut rows, mut columns) = (Vec::new(), Vec::new());
    for line in text.lines().filter_map(|line| line.trim_end().strip_prefix("| ")?.strip_suffix('|')) {
        if let Some(names) = header(line.split(" | ")) {
            columns = names;
            continue;
        }
        // Only `config` may hold a bar, and only if it comes last.
        let most = if columns.last() == Some(&Some(Column::Config)) { columns.len() } else { usize::MAX };
        let cells: Vec<&str> = line.splitn(most, " | ").map(str::trim).collect();
        if cells.len() != columns.len() {
            return Err(bad(format_args!(
                "the row `{}` does not have its table's columns; run mysql with --batch",
                line.trim()
            )));
        }
        rows.push(row(columns.iter().copied().zip(cells)));
    }
    Ok(rows)
}

fn is_row_mark(line: &str) -> bool {
    line.starts_with("***") && line.contains(". row *")
}

/// What the client prints for `\G`.
fn vertical(text: &str) -> Vec<Row> {
    let lines: Vec<&str> = text.lines().skip_while(|line| !is_row_mark(line)).collect();
    let rows = lines.split(|line| is_row_mark(line)).skip(1);
    rows.map(|lines| {
        row(lines
            .iter()
            .filter_map(|line| line.split_once(": "))
            .map(|(name, value)| (Column::named(name), value)))
    })
    .collect()
}

/// CSV with commas or semicolons, or the client's `--batch` output, which has tabs and backslashes.
fn delimited(text: &str) -> Result<Vec<Row>> {
    let is_header = |line: &str, delimiter: u8| header(line.split(char::from(delimiter))).is_some();
    let delimiter = text
        .lines()
        .take(20)
        .find_map(|line| b"\t,;".iter().copied().find(|&delimiter| is_header(line, delimiter)));
    let delimiter = delimiter.ok_or_else(|| bad("no line names the columns"))?;
    let is_batch = delimiter == b'\t' && !text.contains("\t\"");
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(delimiter).quoting(!is_batch);

    let (mut rows, mut columns, mut is_spaced) = (Vec::new(), Vec::new(), false);
    for record in reader.from_reader(text.as_bytes()).into_records() {
        let mut record = record.map_err(bad)?;
        let line = record.position().map_or(0, csv::Position::line);
        if let Some(names) = header(record.iter()) {
            // A space can be part of a uid, unless the names show that it is only a way of typing.
            (columns, is_spaced) = (names, record.iter().skip(1).all(|name| name.starts_with(' ')));
        } else if columns.is_empty()
            || record.iter().all(|cell| cell.trim().is_empty() || cell.starts_with("```"))
        {
            // A title, a fence, or a gap between the tables.
        } else if record.len() < columns.len()
            || record.iter().skip(columns.len()).any(|cell| !cell.is_empty())
        {
            return Err(bad(format_args!(
                "line {line} has {} values, and its table has {} columns",
                record.len(),
                columns.len()
            )));
        } else {
            if is_spaced {
                record.trim();
            }
            let cells: Vec<String> =
                record.iter().map(|cell| if is_batch { unescaped(cell) } else { cell.into() }).collect();
            rows.push(row(columns.iter().copied().zip(cells.iter().map(String::as_str))));
        }
    }
    Ok(rows)
}

fn unescaped(cell: &str) -> String {
    let pieces =
        cell.split("\\\\").map(|piece| piece.replace("\\n", "\n").replace("\\t", "\t").replace("\\0", "\0"));
    pieces.collect::<Vec<_>>().join("\\")
}
