//! Turns a job that is drawn from the [catalogue] into a Maven project for Flink's DataStream API.
//!
//! One walk over the job infers the schemas, checks the settings and writes each operator's Java. So what
//! [`inspect`] accepts while drawing is what [`assemble`] can compile.

mod catalogue;
mod expression;
mod naming;
mod operators;
mod program;
mod project;
mod reference;
mod schema;
mod settings;
mod source;
mod spec;
mod streams;
mod walk;

use serde::Serialize;
use tsify::Tsify;

pub use catalogue::catalogue;
pub use reference::reference;
pub use schema::{Field, Schema, Type};
pub use spec::{CatalogueOperator, Group, Input, SettingSpec};

use crate::diagnostic::Code;
use crate::graph::Graph;
use crate::{Diagnostic, Job, words};
use walk::Walk;

/// One Java method declares them all, and a method has a limit.
const MOST_NODES: usize = 400;

/// The schemas of a job, and what is wrong with its catalogue operators.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Design {
    /// The catalogue operators, in declaration order.
    pub nodes: Vec<NodeDesign>,
    /// The problems of their settings and edges. Those of the job's shape are in its analysis.
    pub diagnostics: Vec<Diagnostic>,
    /// What else keeps the job from being assembled, although it has IDs.
    pub obstacles: Vec<Diagnostic>,
}

/// What goes into a node, and what comes out.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct NodeDesign {
    /// The node's id.
    pub node: String,
    /// The schema of each input. Null while a problem upstream leaves it open.
    pub inputs: Vec<Option<Schema>>,
    /// The schema of its output. Null for a sink, and while a problem leaves it open.
    pub output: Option<Schema>,
    /// The name of the setting that its diagnostic is about.
    pub faulty_setting: Option<&'static str>,
}

/// A Maven project, or the reasons why there is none.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Assembly {
    /// The project. Empty if there is an error.
    pub files: Vec<ProjectFile>,
    /// The errors.
    pub diagnostics: Vec<Diagnostic>,
}

/// A file of a project.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct ProjectFile {
    /// Relative to the project's folder, with `/`.
    pub path: String,
    /// Its content, to be saved as UTF-8.
    pub text: String,
}

/// Why a node cannot be built.
#[derive(Debug)]
struct Problem {
    code: Code,
    message: String,
    setting: Option<&'static str>,
}

type Checked<T> = Result<T, Problem>;

impl Problem {
    fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), setting: None }
    }

    fn of_setting(self, setting: &'static str) -> Self {
        Self { setting: self.setting.or(Some(setting)), ..self }
    }
}

/// Infers the schema before and after each catalogue operator, and checks its settings against them.
pub fn inspect(job: &Job) -> Design {
    let graph = Graph::of(job);
    let Walk { nodes, diagnostics, .. } = Walk::of(&graph);
    Design { nodes, diagnostics, obstacles: obstacles(&graph) }
}

/// Writes the program whose operators have the IDs that the job's analysis gives. A job always gives the same files.
pub fn assemble(job: &Job) -> Assembly {
    let graph = Graph::of(job);
    let walk = Walk::of(&graph);
    let errors = graph.diagnostics.iter().filter(|problem| problem.is_error());
    let diagnostics: Vec<Diagnostic> =
        errors.chain(&walk.diagnostics).cloned().chain(obstacles(&graph)).collect();
    Assembly {
        files: if diagnostics.is_empty() { project::files(&graph, &walk) } else { Vec::new() },
        diagnostics,
    }
}

/// Gives each node without a uid one that is made from its id. That changes IDs, so it is for a job with no state yet.
pub fn add_uids(job: &mut Job) {
    let mut taken: rustc_hash::FxHashSet<String> =
        job.nodes.iter().filter_map(|node| node.uid.clone()).collect();
    for node in
        job.nodes.iter_mut().filter(|node| node.uid.is_none() && node.known_id.is_none() && node.takes_uid())
    {
        let numbered = (2..).map(|number: usize| format!("{}-{number}", node.id));
        node.uid = [node.id.clone()]
            .into_iter()
            .chain(numbered)
            .find(|uid| !uid.is_empty() && taken.insert(uid.clone()));
    }
}

fn obstacles(graph: &Graph) -> Vec<Diagnostic> {
    let (job, flink) = (graph.job, graph.stream.flink);
    let mut found = Vec::new();
    let mut report = |code, is_concerned: &dyn Fn(usize) -> bool, message: &dyn Fn(String) -> String, fix| {
        let operators: Vec<usize> = graph.operators().filter(|&operator| is_concerned(operator)).collect();
        let nodes = graph.node_ids(operators);
        if !nodes.is_empty() {
            let names = words::list(nodes.iter().filter_map(|id| Some(graph.node(graph.find(id)?).label())));
            found.push(Diagnostic { nodes, ..Diagnostic::new(code, message(names), fix) });
        }
    };
    let is_shape = |operator| {
        let node = graph.node(operator);
        // What only an import states, no assembled program can do.
        let is_imported = node.known_id.is_some()
            || node.part_of.is_some()
            || node.builtin.is_some()
            || node.yielding.is_some()
            || node.sql
            || !node.assumed.is_empty();
        node.kind.is_shape() || is_imported
    };
    report(
        Code::NotAssemblable,
        &is_shape,
        &|names| format!("there is no code for {names}, of which only the shape is known"),
        "Replace each with an operator of the catalogue.",
    );
    report(
        Code::MissingUid,
        &|operator| {
            !is_shape(operator)
                && graph.stream.nodes[operator].is_stateful() != Some(false)
                && graph.stream.nodes[operator].uid.is_none()
        },
        &|names| format!("there is no uid on {names}, so a later edit could lose the state there"),
        "For a new job, add readable uids (`opid fix --new`). For a running job, freeze its IDs (`opid fix`).",
    );
    report(
        Code::NotAssemblable,
        &|operator| flink.runs_assembled_jobs() && project::lacks_connector(graph.node(operator).kind, flink),
        &|names| format!("no connector for {names} is released for Flink {flink}"),
        "Choose Flink 1.20, 2.0 or 2.2.",
    );
    let whole_job = |message, fix| Diagnostic::new(Code::NotAssemblable, message, fix);
    if !flink.runs_assembled_jobs() {
        found.push(whole_job(
            format!("programs are not assembled for Flink {flink}"),
            "Choose a release from 1.20 to 2.3.",
        ));
    }
    if job.nodes.len() > MOST_NODES {
        found.push(whole_job(
            format!("the job has more than {MOST_NODES} nodes, which one Java method cannot declare"),
            "Split the job.",
        ));
    }
    found
}
