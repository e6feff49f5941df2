//! The arguments that `opid check` and `opid fix` share.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use flink_opid::analysis::Question;
use flink_opid::restore::{CheckOptions, Pair, Route, Verdict};
use flink_opid::{ImportOptions, Job, Release};
use serde_json::{Map, Value};

use crate::input::{self, Facts};
use crate::output::Status;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The new job, as a document or a plan; - is standard input
    job: PathBuf,
    /// A REST plan or a savepoint of the new job, to prove IDs and settle assumptions
    #[arg(long, value_name = "PATH")]
    evidence: Vec<PathBuf>,
    #[command(flatten)]
    facts: Facts,
    /// How the new job is given the state
    #[arg(long, value_enum)]
    route: Option<Start>,
    /// The job is started with Flink's --allowNonRestoredState
    #[arg(long)]
    allow_non_restored_state: bool,
    #[command(flatten)]
    deployed: Deployed,
    #[command(flatten)]
    decisions: Decisions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Start {
    /// From a savepoint or a retained checkpoint (the default)
    Savepoint,
    /// By high-availability recovery, as in the Kubernetes operator's last-state upgrade
    Ha,
}

#[derive(clap::Args)]
#[command(next_help_heading = "What is deployed")]
struct Deployed {
    /// The old job, as a document or a plan
    #[arg(long, value_name = "JOB")]
    before: Option<PathBuf>,
    /// A savepoint or a checkpoint of the old job: its _metadata file or its folder
    #[arg(long, value_name = "PATH")]
    savepoint: Option<PathBuf>,
    /// The Flink release that runs the old job
    #[arg(long, value_name = "RELEASE", requires = "before")]
    before_flink: Option<Release>,
    /// The old job's REST plan, to prove IDs and settle assumptions
    #[arg(long, value_name = "PATH", requires = "before")]
    before_evidence: Vec<PathBuf>,
    /// Answer an assumption of the old job
    #[arg(long = "before-answer", value_name = "ID=VALUE", value_parser = input::answer, requires = "before")]
    before_answers: Vec<(Question, String)>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Decisions (OPERATOR is a node id, a name, a uid or an operator ID)")]
struct Decisions {
    /// This old operator's state is meant to be dropped
    #[arg(long, value_name = "OPERATOR")]
    drop: Vec<String>,
    /// This old operator holds no state
    #[arg(long, value_name = "OPERATOR")]
    stateless: Vec<String>,
    /// This old operator's state fits its new definition
    #[arg(long, value_name = "OPERATOR")]
    compatible: Vec<String>,
    /// This old operator has become this new one; with NEW left empty, it is gone
    #[arg(long = "pair", value_name = "OLD=NEW", value_parser = pair)]
    pairs: Vec<Pair>,
    /// Pair by node id although a job is imported, because one is an edit of the other's document
    #[arg(long)]
    pair_by_node_id: bool,
    /// Take assumed IDs and doubtful pairs as right, and in-flight data and master state as restorable
    #[arg(long)]
    accept_assumptions: bool,
    /// Read decisions and answers from a JSON file; flags add to it
    #[arg(long, value_name = "FILE")]
    decisions: Option<PathBuf>,
}

fn pair(text: &str) -> Result<Pair> {
    let (before, after) =
        text.split_once('=').context("write it as OLD=NEW, or as OLD= if the operator is gone")?;
    Ok(Pair { before: before.into(), after: Some(after.into()).filter(|_| !after.is_empty()) })
}

/// A file of decisions: the options, and the answers for the new and the old job.
#[derive(Default)]
struct Committed {
    options: CheckOptions,
    answers: [Vec<(Question, String)>; 2],
}

impl Committed {
    fn read(path: &Path) -> Result<Self> {
        let mut fields: Map<String, Value> = serde_json::from_str(&input::decode(&input::bytes(path)?))?;
        let mut answers = |field: &str| -> Result<Vec<(Question, String)>> {
            let given =
                fields.remove(field).map(serde_json::from_value::<BTreeMap<String, String>>).transpose();
            let given =
                given.with_context(|| format!("`{field}` must map the ids of assumptions to strings"))?;
            given.into_iter().flatten().map(|(id, value)| Ok((id.parse()?, value))).collect()
        };
        let answers = [answers("answers")?, answers("beforeAnswers")?];
        ensure!(
            !fields.contains_key("before") && !fields.contains_key("savepoint"),
            "give the old job and its savepoint as flags"
        );
        Ok(Self { answers, options: serde_json::from_value(fields.into())? })
    }
}

impl Args {
    /// The new job, and all else.
    pub fn load(&self) -> Result<(Job, CheckOptions)> {
        let Self { deployed, decisions, .. } = self;
        let file = decisions
            .decisions
            .as_deref()
            .map(|path| Committed::read(path).with_context(|| input::name(path)));
        let Committed { mut options, answers: [answers, before_answers] } =
            file.transpose()?.unwrap_or_default();

        let mut facts = self.facts.options();
        facts.answers.splice(..0, answers);
        let job = input::job(&self.job, &self.evidence, &facts)?;
        let facts = ImportOptions {
            flink: deployed.before_flink,
            answers: [before_answers, deployed.before_answers.clone()].concat(),
            table_job: facts.table_job,
        };
        options.before = deployed
            .before
            .as_ref()
            .map(|path| input::job(path, &deployed.before_evidence, &facts))
            .transpose()?;
        options.savepoint = deployed.savepoint.as_deref().map(input::savepoint).transpose()?;

        options.route = match (self.route, options.route) {
            // High-availability recovery ignores --allowNonRestoredState.
            (Some(Start::Ha), _) | (None, Route::Ha) => Route::Ha,
            _ if self.allow_non_restored_state => Route::AllowNonRestoredState,
            (Some(Start::Savepoint), Route::Ha) => Route::Savepoint,
            (_, committed) => committed,
        };
        options.drop.extend_from_slice(&decisions.drop);
        options.stateless.extend_from_slice(&decisions.stateless);
        options.compatible.extend_from_slice(&decisions.compatible);
        options.pairs.splice(..0, decisions.pairs.iter().cloned());
        options.pair_by_node_id |= decisions.pair_by_node_id;
        options.accept_assumptions |= decisions.accept_assumptions;
        Ok((job, options))
    }
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Safe => Self::Fine,
            Verdict::Unsafe => Self::Faulty,
            Verdict::Unknown => Self::Undecided,
        }
    }
}
