//! From rows to a job document. The order in which the rows arrive plays no part.

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::value::to_raw_value;

use super::rows::{self, Column, Row};
use super::{Config, JOB_TYPE};
use crate::canvas::counted;
use crate::job::{FORMAT, JobGuess, Kind, NodeGuess};
use crate::{Error, Job, Result, sort, words};

fn is_relation(row: &Row) -> bool {
    row.contains_key(&Column::Source) || row.contains_key(&Column::Target)
}

/// Whether a text holds rows of either table. A job document or a plan does not.
pub fn is_tables(text: &str) -> bool {
    let is_row = |row: &Row| is_relation(row) || row.contains_key(&Column::Type);
    let is_other = ["\"pact\"", "\"flinkVersion\""].iter().any(|key| text.contains(key))
        || text.contains("\"edges\"") && text.contains("\"nodes\"");
    !is_other
        && rows::read(text).map_or(
            !text.trim_start().starts_with(['{', '[']) && text.to_ascii_lowercase().contains("node_id"),
            |rows| rows.iter().any(is_row),
        )
}

/// Reads one job from the rows of both tables. `job_id` chooses it, if they hold several.
pub fn import(texts: &[String], job_id: Option<&str>) -> Result<Job> {
    let mut rows = Vec::new();
    for text in texts {
        rows.append(&mut rows::read(text)?);
    }
    keep_one_job(&mut rows, job_id)?;
    let (mut relations, nodes): (Vec<Row>, Vec<Row>) = rows.into_iter().partition(is_relation);
    let (own, mut nodes): (Vec<Row>, Vec<Row>) =
        nodes.into_iter().partition(|row| cell(row, Column::Type) == Some(JOB_TYPE));
    if nodes.is_empty() && own.is_empty() || relations.is_empty() && own.is_empty() {
        return Err(Error::Import(
            "the rows of both flink_node and flink_relation are needed, and only one table's were given"
                .into(),
        ));
    }
    let is_ordered = put_in_order(&mut nodes)? & put_in_order(&mut relations)?;

    // A platform's own tables have a `config` of their own, and may lack what decides IDs.
    let is_ours = !own.is_empty();
    let fed: FxHashSet<&str> = relations.iter().filter_map(|row| cell(row, Column::Target)).collect();
    let node_fields = [
        ("id", Column::NodeId),
        ("id", Column::Id),
        ("name", Column::Name),
        ("uid", Column::Uid),
        ("parallelism", Column::Parallelism),
    ];
    let mut node_objects = Vec::new();
    for row in &nodes {
        let mut node = object(row, is_ours, &node_fields)?;
        let kind = cell(row, Column::Type).unwrap_or_default();
        if is_ours {
            node.insert("kind".into(), raw(&kind));
        } else {
            describe(&mut node, kind, node_id(row).is_some_and(|id| fed.contains(id)))?;
        }
        node_objects.push(node);
    }
    let edge_fields = [
        ("from", Column::Source),
        ("to", Column::Target),
        ("partitioning", Column::Partitioning),
        ("input", Column::Input),
    ];
    let edge_objects =
        relations.iter().map(|row| object(row, is_ours, &edge_fields)).collect::<Result<Vec<_>>>()?;

    let own_fields = [("name", Column::Name), ("parallelism", Column::Parallelism)];
    let mut document = own.first().map(|row| object(row, true, &own_fields)).transpose()?.unwrap_or_default();
    document.entry("format".into()).or_insert(raw(&FORMAT));
    document.extend([("nodes".into(), raw(&node_objects)), ("edges".into(), raw(&edge_objects))]);
    let mut job = crate::import::document(raw(&document).get())?;
    if !is_ours {
        job.assumed.push(JobGuess::NothingHidden);
        number_inputs(&mut job);
    }
    job.assumed.extend((!is_ordered && !job.assumed.contains(&JobGuess::Order)).then_some(JobGuess::Order));
    Ok(job)
}

fn cell(row: &Row, column: Column) -> Option<&str> {
    row.get(&column).map(String::as_str)
}

fn node_id(row: &Row) -> Option<&str> {
    cell(row, Column::NodeId).or(cell(row, Column::Id))
}

fn raw(value: &impl serde::Serialize) -> crate::job::Verbatim {
    to_raw_value(value).expect("rows are JSON")
}

fn keep_one_job(rows: &mut Vec<Row>, wanted: Option<&str>) -> Result<()> {
    let mut ids: Vec<&str> =
        rows.iter().filter_map(|row| cell(row, Column::Job)).collect::<FxHashSet<_>>().into_iter().collect();
    sort::by_key(&mut ids, |&id| id);
    match wanted {
        None if ids.len() > 1 => {
            Err(Error::Import(format!("the tables hold the jobs {}; choose one by its id", words::list(ids))))
        }
        Some(id) if !ids.contains(&id) => {
            Err(Error::Import(format!("the tables hold no job `{id}`, only {}", words::list(ids))))
        }
        _ => {
            rows.retain(|row| wanted.is_none() || cell(row, Column::Job) == wanted);
            Ok(())
        }
    }
}

/// A spreadsheet writes 2 as `2.0`.
fn number(row: &Row, column: Column) -> Result<Option<i64>> {
    let parse = |text: &str| {
        text.trim()
            .trim_end_matches(".0")
            .parse()
            .map_err(|_| Error::Import(format!("a row has `{text}` where a whole number belongs")))
    };
    cell(row, column).map(parse).transpose()
}

/// Sorts by the column of order, and then by id. True if that column decides.
fn put_in_order(rows: &mut [Row]) -> Result<bool> {
    let ids =
        |row| [node_id(row), cell(row, Column::Source), cell(row, Column::Target)].map(|id| id.map(counted));
    let keys = rows.iter().map(|row| Ok((number(row, Column::Ordinal)?, ids(row), row)));
    let keys = keys.collect::<Result<Vec<_>>>()?;
    let order = sort::indices(keys.len(), &|a, b| keys[a].cmp(&keys[b]));
    let decides = keys.iter().all(|(ordinal, ..)| ordinal.is_some())
        && order.windows(2).all(|pair| keys[pair[0]].0 != keys[pair[1]].0);
    sort::permute(order, &mut |a, b| rows.swap(a, b));
    Ok(decides)
}

/// A row's `config`, with its columns added where that lacks them.
fn object(row: &Row, has_config: bool, fields: &[(&str, Column)]) -> Result<Config> {
    let config = cell(row, Column::Config).filter(|_| has_config).unwrap_or("{}");
    let mut object: Config = serde_json::from_str(config)
        .map_err(|error| Error::Import(format!("a row's config is no JSON object ({error}): {config}")))?;
    for &(field, column) in fields {
        let value = match column {
            Column::Parallelism | Column::Input => number(row, column)?.map(|number| raw(&number)),
            Column::Partitioning => cell(row, column)
                .map(|name| raw(&name.trim().to_ascii_lowercase().replace('_', "").replace("keyby", "hash"))),
            _ => cell(row, column).map(|text| raw(&text)),
        };
        object.extend(value.filter(|_| !object.contains_key(field)).map(|value| (field.into(), value)));
    }
    Ok(object)
}

/// Gives a node the shape that a platform's word for its type, and its links, suggest.
fn describe(node: &mut Config, ty: &str, is_fed: bool) -> Result<()> {
    let word: String =
        ty.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_ascii_lowercase();
    if ["keyby", "union", "rebalance", "rescale", "shuffle", "broadcast"].contains(&&*word) {
        let advice =
            "in Flink that belongs to edges, and is no operator; leave the row out and link its neighbours";
        return Err(Error::Import(format!("a node has the type `{ty}`, but {advice}")));
    }
    let is_named = |kind: &Kind| words::keyword(kind).eq_ignore_ascii_case(&word);
    let shapes = [
        Kind::Source,
        Kind::LegacySource,
        Kind::Operator,
        Kind::TwoInput,
        Kind::Async,
        Kind::Sink,
        Kind::CommittingSink,
        Kind::LegacySink,
    ];
    let named = shapes
        .into_iter()
        .chain(crate::assemble::catalogue().iter().map(|operator| operator.kind))
        .find(is_named);
    let guessed = match () {
        () if !is_fed => Kind::Source,
        () if word.contains("sink") => Kind::Sink,
        () => Kind::Operator,
    };
    let shape = named.map_or(guessed, Kind::shape);
    node.insert("kind".into(), raw(&shape));
    node.extend(named.and_then(Kind::is_stateful).map(|is_stateful| ("stateful".into(), raw(&is_stateful))));
    node.extend((shape == Kind::Source).then(|| ("assumed".into(), raw(&[NodeGuess::Kind]))));
    Ok(())
}

/// With no column for it, the second edge into a node with two inputs is its second input.
fn number_inputs(job: &mut Job) {
    let mut seen: FxHashMap<&str, u8> =
        job.nodes.iter().filter(|node| node.kind.inputs() == 2).map(|node| (&*node.id, 0)).collect();
    for edge in &mut job.edges {
        if let Some(count) = seen.get_mut(&*edge.to) {
            *count = (*count + 1).min(2);
            edge.input = edge.input.or(Some(*count));
        }
    }
}
