//! What each of the four views shows.

use std::num::NonZeroU32;

use super::diagram::{Card, Diagram, Frame, Link, Tone};
use super::{ExportOptions, View};
use crate::analysis::{Assessment, Certainty, Comparison, IdChange};
use crate::execution::{Execution, ExecutionOptions, ExecutionVertex, Wiring};
use crate::graph::{Graph, Groups};
use crate::layout::{self, Cell};
use crate::{Job, Result, words};

/// How many subtasks of a vertex, slots of a group or names on a card are drawn. The rest are counted.
const SHOWN: usize = 6;

impl Diagram {
    /// One view of a job.
    pub fn of(job: &Job, options: &ExportOptions) -> Result<Self> {
        let graph = Graph::of(job);
        let mut diagram = Self { direction: options.direction, ..Self::default() };
        let title = match options.view {
            View::Stream => "StreamGraph",
            View::Job => "JobGraph",
            View::Execution => "ExecutionGraph",
            View::Physical => "One possible placement",
        };
        let name = job.name.as_ref().map_or(String::new(), |name| format!(" of {name}"));
        let assumed = if job.flink.is_none() { " (assumed)" } else { "" };
        diagram.caption.push(format!("{title}{name}, Flink {}{assumed}", graph.stream.flink));

        if let View::Stream | View::Job = options.view {
            let ids =
                Ids::of(&graph, options.baseline.as_ref().map(Graph::of).as_ref(), &mut diagram.caption);
            if options.view == View::Stream { diagram.operators(&ids) } else { diagram.vertices(&ids) }
        } else {
            let slots_per_task_manager = options.slots_per_task_manager.unwrap_or(NonZeroU32::MIN);
            let listed = SHOWN as u32;
            let execution = Execution::of(&graph, ExecutionOptions { slots_per_task_manager, listed })?;
            if options.view == View::Execution {
                diagram.subtasks(&graph, &execution);
            } else {
                diagram.slots(&execution);
            }
            diagram.caption.extend(execution.caveats.iter().map(|&caveat| caveat.into()));
        }
        let error = graph.diagnostics.iter().find(|diagnostic| diagnostic.is_error());
        diagram.caption.extend(error.map(|error| format!("Flink would refuse this job: {}", error.message)));
        Ok(diagram)
    }

    fn operators(&mut self, ids: &Ids) {
        let graph = ids.graph;
        for (operator, cell) in layout::grid(graph).into_iter().enumerate() {
            let node = &graph.stream.nodes[operator];
            let uid = node.uid.as_ref().map_or(String::new(), |uid| format!(" · uid {uid}"));
            let card = Card { cell, ..Card::default() }.line(Tone::Name, graph.stream.name(operator));
            self.cards.push(ids.add(card, operator, &uid));
        }
        let chains = members(graph);
        for head in graph.heads().filter(|&head| chains[head].len() > 1) {
            self.frames.push(Frame { label: String::new(), cards: chains[head].to_vec() });
        }
        self.links.extend(graph.stream.edges.iter().map(|edge| Link {
            from: edge.source,
            to: edge.target,
            label: if graph.chains.is_head(edge.target) { edge.partitioning.ship_strategy() } else { "" },
        }));
    }

    fn vertices(&mut self, ids: &Ids) {
        let graph = ids.graph;
        let (chains, vertex_of) = (members(graph), graph.vertex_indices());
        let cells = layout::vertex_grid(graph, &vec![1; graph.heads().count()]);
        for (head, cell) in graph.heads().zip(cells) {
            let names = &mut chains[head].iter().map(|&operator| graph.stream.name(operator).into_owned());
            let card = list(Card { cell, ..Card::default() }, Tone::Name, names);
            let group = graph.stream.nodes[head].slot_sharing_group;
            self.cards.push(ids.add(
                card,
                head,
                &group.map_or(String::new(), |name| format!(" · group {name}")),
            ));
            self.links.extend(graph.stream.in_edges(head).iter().map(|edge| Link {
                from: vertex_of[edge.source],
                to: vertex_of[head],
                label: edge.partitioning.ship_strategy(),
            }));
        }
    }

    fn subtasks(&mut self, graph: &Graph, execution: &Execution) {
        let vertices = &execution.vertices;
        let heights: Vec<usize> = vertices.iter().map(|v| (v.parallelism as usize).min(SHOWN + 1)).collect();
        for (vertex, Cell { column, row }) in vertices.iter().zip(layout::vertex_grid(graph, &heights)) {
            let card = |nth: usize| leading_to(vertex, Cell { column, row: row + nth });
            let first = self.cards.len();
            for (nth, subtask) in vertex.subtasks.iter().enumerate() {
                let mut card =
                    card(nth).line(Tone::Note, format!("subtask {nth} · region {}", subtask.region));
                if let Some(groups) = subtask.key_groups.filter(|_| vertex.keyed) {
                    card = card.line(Tone::Note, format!("key groups {groups}"));
                }
                self.cards.push(card);
            }
            if vertex.parallelism as usize > SHOWN {
                self.cards.push(card(SHOWN).line(Tone::Note, more(vertex.parallelism as usize - SHOWN)));
            }
            self.frames
                .push(Frame { label: vertex.name.clone(), cards: (first..self.cards.len()).collect() });
        }
        for (vertex, frame) in vertices.iter().zip(&self.frames) {
            for input in &vertex.inputs {
                let wiring = Wiring::of(vertices, vertex, input);
                let upstream = &self.frames[input.vertex].cards;
                let mut label = input.ship_strategy;
                for (reader, &to) in frame.cards.iter().enumerate() {
                    // The last card of a wide vertex stands for all further subtasks.
                    let readers =
                        [reader as u32, if reader < SHOWN { reader as u32 } else { vertex.parallelism - 1 }];
                    let [low, high] = readers.map(|reader| wiring.read_by(reader));
                    for &from in &upstream[SHOWN.min(low.first as usize)..=SHOWN.min(high.last as usize)] {
                        self.links.push(Link { from, to, label: std::mem::take(&mut label) });
                    }
                }
            }
        }
        let Execution { subtask_count, channel_count, region_count, .. } = execution;
        self.caption.push(format!(
            "Subtasks: {subtask_count}, channels: {channel_count}, failover regions: {region_count}"
        ));
    }

    fn slots(&mut self, execution: &Execution) {
        let slots = &execution.possible_placement;
        for (column, slots) in slots.chunk_by(|a, b| a.task_manager == b.task_manager).enumerate() {
            let first = self.cards.len();
            for (row, slot) in slots.iter().enumerate() {
                let group = execution.slot_sharing_groups[slot.group].name;
                let card = Card { cell: Cell { column, row }, ..Card::default() };
                let subtask =
                    |&vertex: &usize| format!("[{}] {}", slot.subtask, execution.vertices[vertex].name);
                let card = card.line(Tone::Name, format!("Slot {} · {group}", slot.index));
                self.cards.push(list(card, Tone::Note, &mut slot.vertices.iter().map(subtask)));
            }
            let label = format!("TaskManager {}", slots[0].task_manager);
            self.frames.push(Frame { label, cards: (first..self.cards.len()).collect() });
        }
        let Execution { slot_count, task_manager_count, slots_per_task_manager, .. } = execution;
        let drawn = if slots.len() < *slot_count as usize {
            format!(" ({} drawn)", slots.len())
        } else {
            String::new()
        };
        self.caption.push(format!(
            "Slots: {slot_count}{drawn}, TaskManagers: {task_manager_count} with {slots_per_task_manager} each. \
             Which subtask runs where is the scheduler's choice."
        ));
    }
}

/// The IDs of a job, with how sure they are and how they differ from the baseline's.
struct Ids<'g> {
    graph: &'g Graph<'g>,
    certainty: Vec<Option<Certainty>>,
    changes: Option<Vec<IdChange>>,
}

impl<'g> Ids<'g> {
    fn of(graph: &'g Graph, baseline: Option<&Graph>, caption: &mut Vec<String>) -> Self {
        let changes = baseline.map(|baseline| {
            let Comparison { changes, lost } = Comparison::of(baseline, graph);
            caption.push(match lost.len() {
                0 if changes.iter().any(|change| matches!(change, IdChange::Taken(_))) => {
                    "IDs of the baseline now belong to other operators.".into()
                }
                0 => "Every ID of the baseline is still there.".into(),
                count => format!(
                    "No operator has the {} that {} had in the baseline.",
                    words::agree(count, "ID", "IDs"),
                    words::list(lost.iter().map(|&operator| baseline.stream.name(operator)))
                ),
            });
            changes
        });
        Self { graph, certainty: Assessment::of(graph).certainty, changes }
    }

    /// Adds an operator's ID to a card, and a note that ends in `detail`.
    fn add(&self, mut card: Card, operator: usize, detail: &str) -> Card {
        let node = &self.graph.stream.nodes[operator];
        card.node = Some(node.declared.id.clone());
        card = match self.graph.id(operator) {
            Some(id) => card.line(Tone::Id, id.to_string()),
            None => card.line(Tone::Note, "ID withheld"),
        };
        let certainty = match self.certainty[operator] {
            Some(Certainty::Assumed) => "assumed · ",
            Some(Certainty::Proven) => "proven · ",
            _ => "",
        };
        card = card.line(Tone::Note, format!("{certainty}×{}{detail}", node.parallelism));
        let change = match self.changes.as_ref().map(|changes| &changes[operator]) {
            None | Some(IdChange::Kept | IdChange::Unknown) => return card,
            Some(IdChange::New) => "new".into(),
            Some(IdChange::Moved(old)) => format!("was {old}"),
            Some(IdChange::Taken(name)) => format!("has the old ID of {name}"),
        };
        Card { changed: true, ..card.line(Tone::Change, change) }
    }
}

/// For each head, the operators of its chain.
fn members(graph: &Graph) -> Groups {
    let pairs: Vec<_> = graph.operators().map(|operator| (graph.chains.head(operator), operator)).collect();
    Groups::new(pairs.len(), &pairs)
}

fn leading_to(vertex: &ExecutionVertex, cell: Cell) -> Card {
    Card { cell, node: Some(vertex.nodes[0].into()), ..Card::default() }
}

fn list(mut card: Card, tone: Tone, lines: &mut dyn ExactSizeIterator<Item = String>) -> Card {
    card.lines.extend(lines.take(SHOWN).map(|line| (tone, line)));
    if lines.len() > 0 { card.line(Tone::Note, more(lines.len())) } else { card }
}

fn more(count: usize) -> String {
    format!("and {count} more")
}
