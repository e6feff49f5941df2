//! Goes through a job in declaration order, and builds each catalogue operator on the streams before it.

use super::naming::{Names, capitalized};
use super::operators::{self, Built, Site};
use super::settings::{Settings, invalid};
use super::streams::{self, Inlet};
use super::{CatalogueOperator, Checked, NodeDesign, Problem, Schema, catalogue};
use crate::Diagnostic;
use crate::diagnostic::Code;
use crate::graph::Graph;
use crate::job::{Edge, Kind, Node};

pub struct Walk<'a> {
    pub nodes: Vec<NodeDesign>,
    pub diagnostics: Vec<Diagnostic>,
    /// The operators that could be built, in declaration order.
    pub steps: Vec<Step<'a>>,
}

pub struct Step<'a> {
    pub node: &'a Node,
    pub variable: String,
    /// The class of the records that it emits.
    pub class: String,
    pub inlets: Vec<Inlet>,
    pub built: Built,
    pub has_consumers: bool,
}

/// A node's output, as those behind it see it.
pub struct Stream {
    pub variable: String,
    pub class: String,
    pub schema: Schema,
    /// The name of each side output, and the Java for its tag.
    pub side_outputs: Vec<(String, String)>,
}

impl<'a> Walk<'a> {
    pub fn of(graph: &Graph<'a>) -> Self {
        let Graph { job, topology, .. } = graph;
        // Flink stores the names of classes with the state, so they come from ids, which no edit changes.
        let mut names = Names::default();
        let variables: Vec<String> = job
            .nodes
            .iter()
            .map(|node| if node.kind.is_shape() { String::new() } else { names.variable(&node.id, "stream") })
            .collect();
        let owners = class_owners(graph);
        let mut streams: Vec<Option<Stream>> = job.nodes.iter().map(|_| None).collect();
        let mut walk = Self { nodes: Vec::new(), diagnostics: Vec::new(), steps: Vec::new() };

        // A source that feeds nothing is no part of the job, but it has a schema to show while drawing.
        let unused = (0..job.nodes.len()).filter(|&index| graph.stream.operator_of(index).is_none());
        for index in topology.order.iter().copied().chain(unused) {
            let (node, operator) = (&job.nodes[index], graph.stream.operator_of(index));
            let Some(entry) = catalogue::find(node.kind) else { continue };
            let edges_of = |input| {
                let edges = topology.inputs(index).filter(|&(edge, _)| job.edges[edge].input() == input);
                edges
                    .map(|(edge, from)| Some((&job.edges[edge], streams[from].as_ref()?)))
                    .collect::<Option<Vec<_>>>()
                    .filter(|edges| !edges.is_empty())
            };
            let inputs: Vec<_> = (1..=node.kind.inputs()).map(edges_of).collect();
            let schemas = inputs.iter().map(|edges| Some(edges.as_ref()?[0].1.schema.clone())).collect();
            let mut design =
                NodeDesign { node: node.id.clone(), inputs: schemas, output: None, faulty_setting: None };
            let (variable, class) = (&variables[index], capitalized(&variables[owners[index]]) + "Record");

            let built = build(graph, node, entry, inputs.into_iter().collect(), variable, &class);
            match built.and_then(|built| {
                walk.refuse_shared_prefix(built.as_ref().map(|(_, built)| built)).map(|()| built)
            }) {
                Ok(None) => {}
                Ok(Some((inlets, built))) => {
                    design.output.clone_from(&built.output);
                    let stream = |schema| Stream {
                        variable: variable.clone(),
                        class: class.clone(),
                        schema,
                        side_outputs: built.side_outputs.clone(),
                    };
                    streams[index] = built.output.clone().map(stream);
                    walk.steps.extend(operator.map(|operator| {
                        let has_consumers =
                            !node.kind.is_sink() && !graph.stream.outputs.of(operator).is_empty();
                        Step { node, variable: variable.clone(), class, inlets, built, has_consumers }
                    }));
                }
                Err(problem) => {
                    design.faulty_setting = problem.setting;
                    walk.diagnostics.push(problem.diagnostic(node).on_nodes(job, &[index]));
                }
            }
            walk.nodes.push(design);
        }
        walk
    }

    fn refuse_shared_prefix(&self, built: Option<&Built>) -> Checked<()> {
        let Some(prefix) = built.and_then(|built| built.transaction_prefix.as_ref()) else { return Ok(()) };
        match self.steps.iter().find(|step| step.built.transaction_prefix.as_ref() == Some(prefix)) {
            Some(other) => invalid(
                "transactionPrefix",
                format!("`{}` has it too, and each sink needs its own", other.node.label()),
            ),
            None => Ok(()),
        }
    }
}

/// None if the settings have the right form, but an input is not known.
fn build(
    graph: &Graph,
    node: &Node,
    entry: &CatalogueOperator,
    inputs: Option<Vec<Vec<(&Edge, &Stream)>>>,
    variable: &str,
    class: &str,
) -> Checked<Option<(Vec<Inlet>, Built)>> {
    let settings = Settings::of(node, entry)?;
    let Some(inputs) = inputs else { return Ok(None) };
    let stem = capitalized(variable);
    let inlets = streams::inlets(&inputs, &format!("{stem}Key"))?;
    if entry.keyed && inlets.iter().any(|inlet| inlet.key.is_none()) {
        return Err(Problem::new(
            Code::Unkeyed,
            "it works on each key, but not every edge into it is `hash`",
        ));
    }
    let built = operators::build(&Site {
        node,
        settings,
        inlets: &inlets,
        stem: &stem,
        class,
        flink: graph.stream.flink,
    })?;
    Ok(Some((inlets, built)))
}

/// For each node, the one that its records' class is named after. Streams that are merged must share a class.
fn class_owners(graph: &Graph) -> Vec<usize> {
    fn root(owners: &mut [usize], mut node: usize) -> usize {
        while owners[node] != node {
            owners[node] = owners[owners[node]];
            node = owners[node];
        }
        node
    }

    let Graph { job, topology, stream, .. } = graph;
    let mut owners: Vec<usize> = (0..job.nodes.len()).collect();
    for &node in &topology.order {
        let passes_on =
            matches!(job.nodes[node].kind, Kind::Filter | Kind::Deduplicate | Kind::Union | Kind::Route);
        for input in [1, 2] {
            let feeders = topology
                .inputs(node)
                .filter(|&(edge, _)| job.edges[edge].input() == input)
                .map(|(_, from)| from);
            let sharers: Vec<usize> = feeders
                .chain((passes_on && input == 1).then_some(node))
                .map(|sharer| root(&mut owners, sharer))
                .collect();
            let eldest = sharers.iter().copied().min_by_key(|&sharer| stream.operator_of(sharer));
            eldest.inspect(|&eldest| sharers.iter().for_each(|&sharer| owners[sharer] = eldest));
        }
    }
    (0..owners.len()).map(|node| root(&mut owners, node)).collect()
}

impl Problem {
    fn diagnostic(&self, node: &Node) -> Diagnostic {
        let setting = self.setting.map_or(String::new(), |setting| format!("`{setting}` of "));
        let fix = match self.code {
            Code::Unkeyed => "Make the edges into it `hash`, and name their keys.",
            Code::NoEventTime => "Set the event time of every source upstream.",
            Code::StoredPassword => {
                "Remove the password, and name an environment variable in `passwordVariable`."
            }
            Code::UnknownField => "Use a field of the node's input.",
            _ => "Correct the node's settings, or its edges.",
        };
        Diagnostic::new(self.code, format!("{setting}`{}`: {}", node.label(), self.message), fix)
    }
}
