//! The tables and their rows, as SQL.

use std::fmt::Write;

use serde::Serialize;

use super::{Config, JOB_TYPE};
use crate::{Error, Job, Result};

/// SQL that creates the tables if need be, and adds each job under its id, all or nothing.
///
/// A job that is there already makes it fail, unless it is to be replaced.
pub fn export(jobs: &[(String, Job)], replace: bool) -> Result<String> {
    let mut sql = format!("{}\nSTART TRANSACTION;\n", include_str!("tables.sql"));
    for (index, (id, job)) in jobs.iter().enumerate() {
        if !is_plain(id) || id.chars().count() > 190 {
            return Err(Error::Argument(format!(
                "`{id}` cannot be a job's id in the tables: it must be short, plain text"
            )));
        } else if jobs[..index].iter().any(|(other, _)| other == id) {
            return Err(Error::Argument(format!("two jobs have the id `{id}`")));
        }
        let id = literal(id);
        for table in ["flink_node", "flink_relation"].iter().filter(|_| replace) {
            _ = write!(sql, "\nDELETE FROM {table} WHERE job_id = {id};");
        }

        let mut own = Row::of(&Job { nodes: Vec::new(), edges: Vec::new(), ..job.clone() });
        own.0.retain(|field, _| field != "nodes" && field != "edges");
        let own = [
            literal(""),
            literal(JOB_TYPE),
            own.text("name"),
            "NULL".into(),
            own.number("parallelism"),
            own.config(),
        ];
        let nodes = job.nodes.iter().map(Row::of).map(|mut row| {
            [
                row.id("id"),
                row.text("kind"),
                row.text("name"),
                row.text("uid"),
                row.number("parallelism"),
                row.config(),
            ]
        });
        insert(
            &mut sql,
            "flink_node (job_id, ordinal, node_id, type, name, uid, parallelism, config)",
            &id,
            [own].into_iter().chain(nodes),
        );
        let edges = job
            .edges
            .iter()
            .map(Row::of)
            .map(|mut row| [row.id("from"), row.id("to"), row.text("partitioning"), row.config()]);
        insert(
            &mut sql,
            "flink_relation (job_id, ordinal, source_id, target_id, partitioning, config)",
            &id,
            edges,
        );
    }
    Ok(sql + "\nCOMMIT;\n")
}

fn insert<const N: usize>(sql: &mut String, table: &str, job: &str, rows: impl Iterator<Item = [String; N]>) {
    /// Keeps a statement far below the server's largest packet.
    const ROWS_AT_ONCE: usize = 500;
    let rows: Vec<String> = rows
        .enumerate()
        .map(|(ordinal, values)| format!("  ({job}, {ordinal}, {})", values.join(", ")))
        .collect();
    for rows in rows.chunks(ROWS_AT_ONCE) {
        _ = write!(sql, "\nINSERT INTO {table} VALUES\n{};\n", rows.join(",\n"));
    }
}

/// The fields of a job, a node or an edge that are in no column yet.
struct Row(Config);

impl Row {
    fn of(value: &impl Serialize) -> Self {
        Self(
            serde_json::to_string(value)
                .and_then(|json| serde_json::from_str(&json))
                .expect("a document is made of objects"),
        )
    }

    fn peek(&self, field: &str) -> Option<String> {
        serde_json::from_str(self.0.get(field)?.get()).ok()
    }

    /// Text that some client would not give back as it is stays in `config`.
    fn text(&mut self, field: &str) -> String {
        let plain = self.peek(field).filter(|text| is_plain(text));
        plain.inspect(|_| _ = self.0.remove(field)).map_or("NULL".into(), |text| literal(&text))
    }

    /// The same for a column that cannot be null, which then gets a likeness.
    fn id(&mut self, field: &str) -> String {
        match self.peek(field) {
            Some(id) if !is_plain(&id) => literal(
                &id.chars()
                    .map(|c| if c.is_alphanumeric() { c } else { '_' })
                    .chain(['_'])
                    .take(100)
                    .collect::<String>(),
            ),
            _ => self.text(field),
        }
    }

    fn number(&mut self, field: &str) -> String {
        self.0.remove(field).map_or("NULL".into(), |number| number.get().into())
    }

    fn config(&self) -> String {
        // A line break in JSON is never inside a string.
        let json = serde_json::to_string(&self.0).expect("a document is JSON");
        literal(&json.split(['\n', '\r', '\t']).map(str::trim_start).collect::<String>())
    }
}

fn is_plain(text: &str) -> bool {
    let is_special = |c: char| c.is_control() || matches!(c, '|' | '\\' | '"');
    // A spreadsheet would run what starts as a formula does.
    (1..1000).contains(&text.len())
        && text != "NULL"
        && text.trim() == text
        && !text.contains(is_special)
        && !text.starts_with(['=', '+', '-', '@'])
}

/// A backslash means one thing or another, as `sql_mode` has it, so text with one is written in hex.
fn literal(text: &str) -> String {
    if !text.contains(|c: char| c == '\\' || c.is_control()) {
        return format!("'{}'", text.replace('\'', "''"));
    }
    text.bytes().fold("_utf8mb4 X'".to_owned(), |hex, byte| hex + &format!("{byte:02X}")) + "'"
}
