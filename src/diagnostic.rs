//! Problems in a job, as data.

use serde::Serialize;
use tsify::Tsify;

use crate::Job;
use crate::job::Partitioning;

/// A problem in a job.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Diagnostic {
    /// Which problem it is. Codes are stable.
    pub code: Code,
    /// How bad it is.
    pub severity: Severity,
    /// What is wrong, in a sentence.
    pub message: String,
    /// The ids of the nodes concerned.
    pub nodes: Vec<String>,
    /// The ids of the edges concerned.
    pub edges: Vec<String>,
    /// The way out.
    pub fix: Fix,
}

/// The kinds of problem. Later versions may add codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Code {
    /// Two nodes, or two edges, have one id.
    DuplicateId,
    /// An edge, or `partOf`, names a node that does not exist.
    UnknownNode,
    /// Edges lead in a circle.
    Cycle,
    /// Nothing feeds an input.
    MissingInput,
    /// An edge goes into an input that the node does not have.
    SurplusInput,
    /// An edge leaves a sink.
    EdgeFromSink,
    /// A field makes no sense where it stands.
    MisplacedField,
    /// The job has no operator behind a source.
    NoOperators,
    /// Two operators have one uid.
    DuplicateUid,
    /// A uid is the empty string, on a release that refuses it.
    EmptyUid,
    /// A uid hash is not 32 hex digits.
    InvalidUidHash,
    /// A `sinkTo` sink has a uid hash, on a release that cannot set one.
    UnsupportedUidHash,
    /// A `forward` edge joins different parallelisms.
    ForwardParallelism,
    /// A parallelism is below 1.
    InvalidParallelism,
    /// A max parallelism is outside 1 to 32768.
    InvalidMaxParallelism,
    /// A vertex has more subtasks than its max parallelism allows.
    ParallelismAboveMax,
    /// A source feeds nothing, so Flink leaves it out.
    UnusedSource,
    /// Operators that hold state have no uid.
    StatefulWithoutUid,
    /// A uid holds a UUID, which is likely to differ on each run.
    RandomUid,
    /// Two operators would claim one entry of a savepoint.
    DuplicateUidHash,
    /// Declaring the same graph in another order gives other IDs.
    OrderDependent,
    /// The release makes SQL uids from a counter, so its IDs cannot be told.
    SqlCounterUids,
    /// Computed IDs differ from those that the real job had.
    EvidenceMismatch,
    /// Operators have a uid that is not known, only its hash.
    HiddenUid,
    /// What feeds these operators is not known.
    Island,
    /// The job is redrawn from a savepoint, so all but its shape is a guess.
    Redrawn,
    /// A setting of a catalogue operator is missing, unknown or out of range, or an edge does not go with it.
    InvalidSetting,
    /// An expression cannot be read.
    InvalidExpression,
    /// A setting or a key names a field that the input does not have.
    UnknownField,
    /// A value has the wrong type, or two inputs do not have the same fields.
    TypeMismatch,
    /// An operator that works on each key is not behind a `keyBy`.
    Unkeyed,
    /// A window or a join gets records with no event time.
    NoEventTime,
    /// A setting holds a password.
    StoredPassword,
    /// The job has a mere shape, or its release cannot run it, so it cannot be assembled.
    NotAssemblable,
    /// An operator that holds state has no uid, so the job is not assembled.
    MissingUid,
}

/// How bad a problem is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Severity {
    /// The job cannot be built or run.
    Error,
    /// The job runs, but its state is at risk or it does not do what it seems to.
    Warning,
    /// Worth knowing.
    Note,
}

/// The way out of a problem.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Fix {
    /// What to do, in a sentence.
    pub description: String,
    /// Whether `applyFix` can do it.
    pub automatic: bool,
    #[serde(skip)]
    edit: Option<Edit>,
}

/// A change to a document. Nodes and edges are given by index.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Edit {
    RemoveEdge(usize),
    RemoveNode(usize),
    RemoveUid(usize),
    Repartition(usize, Partitioning),
}

impl Code {
    fn severity(self) -> Severity {
        match self {
            Self::UnusedSource
            | Self::StatefulWithoutUid
            | Self::RandomUid
            | Self::DuplicateUidHash
            | Self::OrderDependent
            | Self::SqlCounterUids
            | Self::EvidenceMismatch => Severity::Warning,
            Self::HiddenUid | Self::Island | Self::Redrawn => Severity::Note,
            _ => Severity::Error,
        }
    }
}

impl Diagnostic {
    pub(crate) fn new(code: Code, message: String, fix: &str) -> Self {
        let fix = Fix { description: fix.into(), automatic: false, edit: None };
        Self { code, severity: code.severity(), message, nodes: Vec::new(), edges: Vec::new(), fix }
    }

    pub(crate) fn on_nodes(mut self, job: &Job, nodes: &[usize]) -> Self {
        self.nodes.extend(nodes.iter().map(|&node| job.nodes[node].id.clone()));
        self
    }

    pub(crate) fn on_edges(mut self, job: &Job, edges: &[usize]) -> Self {
        self.edges.extend(edges.iter().map(|&edge| job.edge_id(edge)));
        self
    }

    pub(crate) fn fixed_by(mut self, edit: Edit) -> Self {
        self.fix.automatic = true;
        self.fix.edit = Some(edit);
        self
    }

    /// Whether the job cannot be built or run.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl Fix {
    /// Changes the job that the diagnostic was made for. Does nothing unless the fix is automatic.
    pub fn apply(&self, job: &mut Job) {
        match self.edit {
            Some(Edit::RemoveEdge(edge)) => drop(job.edges.remove(edge)),
            Some(Edit::RemoveNode(node)) => drop(job.nodes.remove(node)),
            Some(Edit::RemoveUid(node)) => job.nodes[node].uid = None,
            Some(Edit::Repartition(edge, partitioning)) => job.edges[edge].partitioning = Some(partitioning),
            None => {}
        }
    }
}
