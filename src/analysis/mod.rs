//! What people ask of a job: its IDs, how sure they are, and why they are what they are.

mod answer;
mod assumptions;
mod certainty;
mod compare;
mod counter;
mod explain;
mod lints;
mod order;
mod what_if;

use std::borrow::Cow;

use serde::Serialize;
use tsify::Tsify;

pub use answer::{Question, answer};
pub(crate) use assumptions::places;
pub use assumptions::{Assumption, Choice};
pub use certainty::{Assessment, Certainty};
pub use compare::{Comparison, IdChange};
pub use counter::TransformationId;
pub use explain::{Basis, EdgeReason, Explanation, FoldedInput, OperatorReason, Step, explain};
pub use what_if::{ChangedId, Consequence, TrialEdit, what_if};

use crate::graph::{Graph, JobVertex};
use crate::job::Role;
use crate::{Diagnostic, Error, Job, OperatorId, Result};

/// The IDs of a job.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Analysis<'a> {
    /// The operators, in declaration order.
    pub operators: Vec<Operator<'a>>,
    /// The chains, each after its inputs.
    pub vertices: Vec<JobVertex<'a>>,
    /// The open questions that some ID depends on.
    pub assumptions: Vec<Assumption>,
    /// The job's problems, errors first.
    pub diagnostics: Vec<Diagnostic>,
}

/// An operator and its IDs.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Operator<'a> {
    /// The id of the document node that it stands for.
    pub node: &'a str,
    /// What it does for that node.
    pub role: Role,
    /// Flink's name for it.
    pub name: Cow<'a, str>,
    /// Its uid, given or derived.
    pub uid: Option<Cow<'a, str>>,
    /// The ID that its state is saved under. Null while a problem in the job puts it in doubt.
    pub id: Option<OperatorId>,
    /// The second ID that a uid hash adds.
    pub user_id: Option<OperatorId>,
    /// The ID of the vertex that it runs in, unless that is withheld.
    pub vertex: Option<OperatorId>,
    /// How sure `id` is. Null when there is none.
    pub certainty: Option<Certainty>,
}

/// Computes the IDs that Flink gives a job.
pub fn analyze(job: &Job) -> Analysis<'_> {
    Analysis::of(&Graph::of(job))
}

/// Applies the automatic fix of the diagnostic at `index` in the job's analysis.
pub fn apply_fix(job: &mut Job, index: usize) -> Result<()> {
    let fix = analyze(job).diagnostics.into_iter().nth(index).map(|diagnostic| diagnostic.fix);
    let fix = fix.filter(|fix| fix.automatic);
    fix.ok_or_else(|| Error::Argument(format!("diagnostic {index} has no automatic fix")))?.apply(job);
    Ok(())
}

impl<'a> Analysis<'a> {
    /// The analysis of a graph that is already built. Operators keep their indices.
    pub fn of(graph: &Graph<'a>) -> Self {
        let Assessment { certainty, assumptions } = Assessment::of(graph);
        let operators = graph.stream.nodes.iter().enumerate().map(|(operator, node)| Operator {
            node: &node.declared.id,
            role: node.role,
            name: graph.stream.name(operator),
            uid: node.uid.clone(),
            id: graph.id(operator),
            user_id: node.user_id,
            vertex: graph.vertex_id(operator),
            certainty: certainty[operator],
        });
        let mut diagnostics = graph.diagnostics.clone();
        diagnostics.extend(lints::check(graph));
        crate::sort::by_key(&mut diagnostics, |diagnostic| diagnostic.severity);
        Self {
            operators: operators.collect(),
            vertices: graph.heads().map(|head| graph.vertex(head)).collect(),
            assumptions,
            diagnostics,
        }
    }
}
