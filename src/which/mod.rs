//! "Which operator is this hash?"

mod paths;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use tsify::Tsify;

use crate::analysis::{Assessment, Certainty};
use crate::graph::Graph;
use crate::job::Role;
use crate::{Error, Job, OperatorId, Result, Savepoint, words};
use paths::{Path, Search, Start};

/// What is known about the IDs in a text.
#[derive(Clone, Debug, Default, Serialize, Tsify)]
pub struct Identification {
    /// The IDs that could be explained, in the order of the text.
    pub matches: Vec<Match>,
    /// The others.
    pub unknown: Vec<OperatorId>,
    /// What would help to explain those, if there are any.
    pub advice: Option<String>,
}

/// An ID, explained.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Match {
    /// The ID.
    pub id: OperatorId,
    /// The uid that it is the hash of.
    pub uid: Option<String>,
    /// For a generated ID, how many operators got theirs before it, breadth first from all sources.
    pub position: Option<usize>,
    /// For a generated ID, how many of the operator's outputs are chained.
    pub chained_outputs: Option<usize>,
    /// The id of its node in the job.
    pub node: Option<String>,
    /// Flink's name for the operator, from the job or the savepoint.
    pub name: Option<String>,
    /// All of that in words.
    pub description: String,
}

/// What the user has beside the text.
#[derive(Clone, Copy, Default)]
pub struct Clues<'a> {
    /// The job that the IDs may be of.
    pub job: Option<&'a Job>,
    /// A savepoint that they may be in.
    pub savepoint: Option<&'a Savepoint>,
    /// Uids that the job may have.
    pub uids: &'a [String],
}

/// Finds the operator IDs in any text, such as a stack trace or a metric's name, and explains each.
pub fn which(text: &str, clues: Clues) -> Result<Identification> {
    let mut seen = FxHashSet::default();
    let ids = text.split(|c: char| !c.is_ascii_hexdigit()).filter(|digits| digits.len() == 32);
    let ids: Vec<OperatorId> =
        ids.filter_map(|digits| digits.parse().ok()).filter(|&id| seen.insert(id)).collect();
    if ids.is_empty() {
        return Err(Error::Argument("the text holds no operator ID, which is 32 hex digits in a row".into()));
    }

    let known = known(clues);
    let mut search =
        Search::new(known.values().filter(|known| known.uid.is_some()).map(|known| known.id).collect());
    let mut identification = Identification::default();
    for id in ids {
        match known.get(&id).cloned().or_else(|| Some(from_path(id, &search.find(id)?, &known, clues))) {
            Some(found) => identification.matches.push(found),
            None => identification.unknown.push(id),
        }
    }
    let wanted = match clues.job {
        Some(_) => {
            "Try the version of the job that wrote the state, its savepoint, or uids that it used to have."
        }
        None => "The job's plan, its savepoint or a list of its uids would tell.",
    };
    identification.advice = (!identification.unknown.is_empty()).then(|| {
        format!("Such an ID may come from a uid, lie deep in a job, or be no operator's: a job's ID looks the same. {wanted}")
    });
    Ok(identification)
}

impl Match {
    fn new(id: OperatorId, description: String) -> Self {
        Self { id, uid: None, position: None, chained_outputs: None, node: None, name: None, description }
    }
}

/// Every ID that the clues name. The job has the last word.
fn known(Clues { job, savepoint, uids }: Clues) -> FxHashMap<OperatorId, Match> {
    let of_uid = |(id, uid): (OperatorId, String)| Match {
        uid: Some(uid.clone()),
        ..Match::new(id, format!("the operator with the uid `{uid}`"))
    };
    let mut known: Vec<Match> = Role::expand_uids(uids).map(of_uid).collect();
    if let Some(mut savepoint) = savepoint.cloned() {
        crate::savepoint::label(&mut savepoint, job, uids);
        known.extend(savepoint.operators.into_iter().filter_map(|entry| {
            let size = words::bytes(entry.state_bytes);
            let what = entry
                .description
                .clone()
                .or_else(|| Some(format!("`{}`", entry.name.as_ref().or(entry.uid.as_ref())?)))?;
            let found = Match::new(entry.id, format!("{what}, with {size} in the savepoint"));
            Some(Match { uid: entry.uid, node: entry.node, name: entry.name, ..found })
        }));
    }
    if let Some(job) = job {
        known.extend(in_job(&Graph::of(job)));
    }
    known.into_iter().map(|found| (found.id, found)).collect()
}

fn in_job(graph: &Graph) -> Vec<Match> {
    let (positions, certainty) = (graph.hashes.positions(), Assessment::of(graph).certainty);
    let mut found = Vec::new();
    for (operator, node) in graph.stream.nodes.iter().enumerate() {
        let name = graph.stream.name(operator);
        let named = |id, description| Match {
            node: Some(node.declared.id.clone()),
            name: Some(name.to_string()),
            ..Match::new(id, description)
        };
        found.extend(node.user_id.map(|id| named(id, format!("the uid hash of `{name}`"))));
        let Some(id) = graph.id(operator) else { continue };
        let uid = node.uid.as_ref().map_or(String::new(), |uid| format!(", which has the uid `{uid}`"));
        let vertex = if graph.chains.is_head(operator) { ", and the vertex that it heads" } else { "" };
        let is_assumed = node.uid.is_none() && certainty[operator] == Some(Certainty::Assumed);
        let doubt = if is_assumed { ", if the job's assumptions hold" } else { "" };
        let position = positions[operator].filter(|_| !node.is_pinned());
        found.push(Match {
            uid: node.uid.as_deref().map(str::to_owned),
            position,
            chained_outputs: position.map(|_| graph.chains.chained_outputs(operator)),
            ..named(id, format!("`{name}`{uid}{vertex}{doubt}"))
        });
    }
    found
}

fn from_path(id: OperatorId, path: &Path, known: &FxHashMap<OperatorId, Match>, clues: Clues) -> Match {
    let (last, earlier) = path.steps.split_last().expect("a path ends in the operator");
    let (start, between) = match (path.start, earlier) {
        (Start::Source, []) => (None, earlier),
        (Start::Source, [source, between @ ..]) => {
            (Some(format!("the {} source", words::ordinal(source.position))), between)
        }
        (Start::Uid(uid), _) => (known[&uid].uid.as_ref().map(|uid| format!("the uid `{uid}`")), earlier),
    };
    let behind = start.map(|start| match (between.len(), path.join) {
        (_, Some(join)) if join == last.position => {
            format!("two inputs, the second of which comes from {start}")
        }
        (_, Some(join)) => format!("the join or union that is the {} operator", words::ordinal(join)),
        (0, None) => start,
        (count, None) => format!("{start} and {}", words::count(count, "operator")),
    });
    let mut description = match (path.start, earlier) {
        (Start::Source, [source])
            if path.join.is_none() && source.chained_outputs + last.chained_outputs == 0 =>
        {
            format!(
                "the {} operator, behind a source; neither has a chained output",
                words::ordinal(last.position)
            )
        }
        _ => words::place(last.position, behind.as_deref(), last.chained_outputs),
    };
    if clues.job.is_some() {
        description += "; no operator of the given job has this ID";
    }
    Match {
        position: Some(last.position),
        chained_outputs: Some(last.chained_outputs),
        ..Match::new(id, description)
    }
}
