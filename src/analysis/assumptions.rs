//! Finds the open questions that an ID depends on, by trying the other answers.

use serde::Serialize;
use tsify::Tsify;

use super::{Question, answer, order};
use crate::Release;
use crate::graph::{ChainBreak, Graph, StreamNode};
use crate::job::{Input, JobGuess, Kind, NodeGuess, Partitioning};

/// An open question that some ID depends on.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Assumption {
    /// Names the question to `answer` and `--answer`.
    pub id: Question,
    /// The question, in a sentence.
    pub question: String,
    /// The answer that the IDs were computed with.
    pub assumed: String,
    /// The answers to choose from. `flink` and `parallelism` take others too.
    pub choices: Vec<Choice>,
    /// The ids of the nodes that depend on the answer.
    pub nodes: Vec<String>,
    /// The same, as operators of the graph.
    #[serde(skip)]
    pub operators: Vec<usize>,
}

/// A possible answer.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Choice {
    /// What to pass to `answer` and `--answer`.
    pub value: String,
    /// The answer in words.
    pub label: String,
}

/// How many operators all the trials of one analysis may hash. It keeps the analysis linear.
const TRIAL_BUDGET: usize = 200_000;

pub(super) fn open(graph: &Graph, proven: &[bool]) -> Vec<Assumption> {
    let mut inquiry = Inquiry { graph, proven, budget: TRIAL_BUDGET, found: Vec::new(), untried: false };
    inquiry.release();
    inquiry.parallelism();
    inquiry.source_kinds();
    inquiry.sink_places();
    inquiry.compiled_uids();
    inquiry.whole_document();
    inquiry.found
}

struct Inquiry<'g> {
    graph: &'g Graph<'g>,
    proven: &'g [bool],
    budget: usize,
    /// Whether a question was left out for lack of budget.
    untried: bool,
    found: Vec<Assumption>,
}

impl Choice {
    fn new(value: impl ToString, label: impl ToString) -> Self {
        Self { value: value.to_string(), label: label.to_string() }
    }
}

impl Inquiry<'_> {
    /// Records a question, unless no ID that is in doubt depends on it.
    fn ask(
        &mut self,
        id: Question,
        question: String,
        assumed: &str,
        choices: Vec<Choice>,
        mut operators: Vec<usize>,
    ) {
        crate::sort::ascending(&mut operators);
        operators.dedup();
        operators.retain(|&operator| !self.proven[operator] && self.graph.id(operator).is_some());
        if !operators.is_empty() {
            let nodes = self.graph.node_ids(operators.iter().copied());
            self.found.push(Assumption { id, question, assumed: assumed.into(), choices, nodes, operators });
        }
    }

    fn ask_to_confirm(&mut self, id: Question, question: &str, operators: Vec<usize>) {
        self.ask(id, question.into(), "yes", vec![Choice::new("yes", "Yes")], operators);
    }

    fn select(&self, wanted: impl Fn(&StreamNode) -> bool) -> Vec<usize> {
        self.graph.operators().filter(|&operator| wanted(&self.graph.stream.nodes[operator])).collect()
    }

    /// The operators whose ID is another in `other`. None if a proven ID is, since that rules `other` out.
    fn moved_in(&self, other: &Graph) -> Vec<usize> {
        let differs = |&operator: &usize| match other.counterpart(self.graph, operator) {
            Some(theirs) => other.id(theirs).is_some_and(|id| Some(id) != self.graph.id(operator)),
            None => true,
        };
        let moved: Vec<usize> = self.graph.operators().filter(differs).collect();
        if moved.iter().any(|&operator| self.proven[operator]) { Vec::new() } else { moved }
    }

    /// The operators whose ID changes with this answer.
    fn moved_by(&mut self, question: &Question, value: &str) -> Vec<usize> {
        let Some(left) = self.budget.checked_sub(self.graph.stream.nodes.len()) else {
            self.untried = true;
            return Vec::new();
        };
        self.budget = left;
        let mut job = self.graph.job.clone();
        answer(&mut job, question, value).map_or_else(|_| Vec::new(), |()| self.moved_in(&Graph::of(&job)))
    }

    fn release(&mut self) {
        let (job, flink) = (self.graph.job, self.graph.stream.flink);
        let choices = || job.possible_releases().map(|release| Choice::new(release, release)).collect();
        if !flink.is_known() {
            let newest = Release::NEWEST;
            let question =
                format!("Does Flink {flink} make IDs as {newest}, the newest known release, does?");
            let generated = self.select(|node| !node.is_pinned());
            let choices = vec![Choice::new(newest, format!("Yes, treat it as {newest}"))];
            self.ask(Question::Flink, question, &newest.to_string(), choices, generated);
        } else if job.flink.is_none() && self.may_depend_on_release() {
            let mut moved = Vec::new();
            let mut tried = flink;
            for release in job.possible_releases() {
                if !release.builds_graphs_like(tried) && !release.builds_graphs_like(flink) {
                    moved.extend(self.moved_in(&Graph::with(job, release, job.parallelism.unwrap_or(1))));
                    tried = release;
                }
            }
            self.ask(
                Question::Flink,
                "Which Flink release runs the job?".into(),
                &flink.to_string(),
                choices(),
                moved,
            );
        }
    }

    fn may_depend_on_release(&self) -> bool {
        let job = self.graph.job;
        let has = |kind| job.nodes.iter().any(|node| node.kind.shape() == kind);
        has(Kind::CommittingSink)
            || has(Kind::Sink) && has(Kind::LegacySource)
            || job.chain_across_max_parallelism == Some(false)
            || job.nodes.iter().any(|node| node.builtin.is_some())
    }

    /// The default parallelism decides the chaining of an edge that has it on one end only. The values
    /// worth trying are those on the other ends, and one that equals none of them.
    fn parallelism(&mut self) {
        let graph = self.graph;
        if graph.job.parallelism.is_some() {
            return;
        }
        let mut stated: Vec<i32> = Vec::new();
        for edge in &graph.stream.edges {
            let is_auto = edge.edge.is_some_and(|edge| {
                matches!(graph.job.edges[edge].partitioning, None | Some(Partitioning::Auto))
            });
            if let (Some(value), None) | (None, Some(value)) =
                (graph.node(edge.source).parallelism, graph.node(edge.target).parallelism)
            {
                stated.extend(is_auto.then_some(value));
            }
        }
        crate::sort::ascending(&mut stated);
        stated.dedup();
        let Some(&highest) = stated.last() else { return };
        stated.push(highest.saturating_add(1));
        let mut moved = Vec::new();
        for value in stated.iter().filter(|&&value| value != 1) {
            moved.extend(self.moved_by(&Question::Parallelism, &value.to_string()));
        }
        if self.untried {
            moved = self.select(|node| !node.is_pinned());
        }
        stated.retain(|&value| value > 1);
        let choices = [1].iter().chain(&stated).map(|value| Choice::new(value, value)).collect();
        let question =
            "What is the job's parallelism? `flink run -p` can change which operators are chained.";
        self.ask(Question::Parallelism, question.into(), "1", choices, moved);
    }

    fn source_kinds(&mut self) {
        let Graph { stream, chains, .. } = self.graph;
        let decided_by_kind = stream.edges.iter().filter(|edge| {
            let rule = || chains.break_at(stream, edge);
            stream.nodes[edge.target].yielding
                && matches!(rule(), None | Some(ChainBreak::YieldingBehindLegacySource))
        });
        let mut sources: Vec<usize> = decided_by_kind.map(|edge| chains.head(edge.source)).collect();
        sources.retain(|&head| self.graph.node(head).assumes(NodeGuess::Kind));
        crate::sort::ascending(&mut sources);
        sources.dedup();
        for source in sources {
            let id = Question::Legacy(self.graph.node(source).id.clone());
            let (assumed, other) =
                if stream.nodes[source].legacy_source { ("yes", "no") } else { ("no", "yes") };
            let moved = self.moved_by(&id, other);
            let choices =
                vec![Choice::new("yes", "Yes, addSource"), Choice::new("no", "No, fromSource (FLIP-27)")];
            self.ask(
                id,
                format!("Is `{}` a legacy SourceFunction?", stream.name(source)),
                assumed,
                choices,
                moved,
            );
        }
    }

    fn sink_places(&mut self) {
        let graph = self.graph;
        for sink in self.select(|node| node.declared.assumes(NodeGuess::Place)) {
            if self.untried {
                return;
            }
            let id = Question::Place(graph.node(sink).id.clone());
            let (choices, current) = places(graph, sink);
            let mut moved = Vec::new();
            for (_, choice) in choices.iter().enumerate().filter(|&(index, _)| index != current) {
                moved.extend(self.moved_by(&id, &choice.value));
            }
            if !moved.is_empty() {
                let question =
                    format!("Where does the program call sinkTo for `{}`?", graph.stream.name(sink));
                self.ask(id, question, &choices[current].value.clone(), choices, moved);
            }
        }
    }

    fn compiled_uids(&mut self) {
        for table in self.select(|node| node.declared.assumes(NodeGuess::Operators)) {
            let question = format!(
                "Is `{}` all that its connector adds to the job? A compiled plan does not list a connector's operators.",
                self.graph.stream.name(table)
            );
            self.ask_to_confirm(
                Question::Operators(self.graph.node(table).id.clone()),
                &question,
                vec![table],
            );
        }
        let question = "Is the plan run with the default `table.exec.uid.format`?";
        self.ask_to_confirm(
            Question::UidFormat,
            question,
            self.select(|node| node.declared.assumes(NodeGuess::Uid)),
        );
    }

    fn whole_document(&mut self) {
        let job = self.graph.job;
        if job.assumed.contains(&JobGuess::Order) {
            let question =
                "Does the program declare its operators, and their inputs, in the document's order?";
            self.ask_to_confirm(Question::Order, question, order::past_first_choice(self.graph));
        }
        let may_hide = job.assumed.contains(&JobGuess::NothingHidden) || self.untried;
        let in_doubt =
            self.select(|node| may_hide && node.uid.is_none() || node.declared.assumes(NodeGuess::Id));
        if !in_doubt.is_empty() {
            let question = match job.origin.map(|origin| origin.input) {
                Some(Input::RestPlan) => {
                    "Is the job free of uids but those shown? A REST plan hides uids inside a chain."
                }
                Some(Input::Savepoint) => {
                    "Is this the job's shape? A savepoint hides what feeds an operator with a uid."
                }
                _ if !may_hide => "Is the document right, although the evidence lacks these IDs?",
                _ => {
                    "Does the job run with this parallelism, and with no uids, chaining settings, slot sharing groups, \
                     renamed async operators or custom operators but those shown? A plan hides them."
                }
            };
            self.ask_to_confirm(Question::Complete, question, in_doubt);
        }
    }
}

/// The places that a sink can have among the other consumers of its inputs, and the index of the present one.
///
/// It comes after its own inputs, and a plan does show the order of two `sinkTo` sinks.
pub(crate) fn places(graph: &Graph, sink: usize) -> (Vec<Choice>, usize) {
    let inputs = || graph.stream.in_edges(sink).iter().map(|edge| edge.source);
    let mut siblings: Vec<usize> =
        inputs().flat_map(|input| graph.stream.outputs.of(input)).copied().collect();
    crate::sort::ascending(&mut siblings);
    siblings.dedup();
    let is_fence = |&sibling: &usize| graph.node(sibling).is_of_sink_to() || Some(sibling) <= inputs().max();
    let (earlier, later) = siblings.split_at(siblings.partition_point(|&sibling| sibling < sink));
    let earlier = &earlier[earlier.iter().rposition(is_fence).map_or(0, |fence| fence + 1)..];
    let later = later.iter().skip(1).take_while(|sibling| !is_fence(sibling));
    let passable: Vec<usize> = earlier.iter().chain(later).copied().collect();

    let choice = |side: &str, word: &str, sibling: usize| {
        Choice::new(
            format!("{side}:{}", graph.node(sibling).id),
            format!("{word} `{}`", graph.stream.name(sibling)),
        )
    };
    let befores = passable.iter().map(|&sibling| choice("before", "Before", sibling));
    (befores.chain(passable.last().map(|&last| choice("after", "After", last))).collect(), earlier.len())
}
