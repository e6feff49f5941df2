//! Changes an imported job until it shows what the real job is known to have done.

use crate::Job;
use crate::graph::{ChainBreak, Graph};
use crate::job::{Chain, Kind, NodeGuess};

/// Makes exactly the nodes marked in `is_head` start a chain, by the likeliest settings that do so.
pub fn chains(job: &mut Job, is_head: &[bool]) {
    if !is_head.contains(&false) && Graph::of(job).heads().count() + 1 < is_head.len() {
        job.chaining = Some(false);
        return;
    }
    source_kinds(job, is_head);
    let flink = job.release();
    for (node, &is_head) in job.nodes.iter_mut().zip(is_head) {
        // With no release given, a builtin's chaining would stay an open question.
        if node.builtin.is_some_and(|builtin| job.flink.is_none() || flink.starts_chain(builtin) != is_head) {
            node.chain = node.chain.or((!node.kind.is_source()).then_some(if is_head {
                Chain::New
            } else {
                Chain::Always
            }));
        }
    }
    // A new head lifts a legacy source's rule for what follows, which can chain a second operator wrongly.
    for _ in 0..2 {
        let graph = Graph::of(job);
        let chained = graph.operators().filter(|&operator| !graph.chains.is_head(operator));
        let wrongly: Vec<usize> =
            chained.map(|op| graph.stream.nodes[op].node).filter(|&node| is_head[node]).collect();
        wrongly.into_iter().for_each(|node| job.nodes[node].chain = Some(Chain::New));
    }
}

/// A yielding operator in a source's chain shows that it is no legacy source. One just outside suggests that it is.
fn source_kinds(job: &mut Job, is_head: &[bool]) {
    let graph = Graph::of(job);
    let stream = &graph.stream;
    let mut real_heads: Vec<usize> = Vec::with_capacity(stream.nodes.len());
    let (mut inside, mut outside) = (Vec::new(), Vec::new());
    for (operator, node) in stream.nodes.iter().enumerate() {
        let input = stream.in_edges(operator).first().filter(|edge| edge.source < operator);
        let upstream_head = input.map(|edge| real_heads[edge.source]);
        real_heads.push(upstream_head.filter(|_| !is_head[node.node]).unwrap_or(operator));
        if let Some((edge, head)) = input.zip(upstream_head).filter(|_| node.yielding) {
            match (is_head[node.node], graph.chains.break_at(stream, edge)) {
                (false, _) => inside.push((stream.nodes[head].node, node.node)),
                (true, None | Some(ChainBreak::YieldingBehindLegacySource)) => {
                    outside.push(stream.nodes[head].node)
                }
                (true, Some(_)) => {}
            }
        }
    }
    for source in outside {
        if job.nodes[source].assumes(NodeGuess::Kind) {
            job.nodes[source].kind = Kind::LegacySource;
        }
    }
    for (source, yielding) in inside {
        let source = &mut job.nodes[source];
        if source.assumes(NodeGuess::Kind) {
            source.kind = Kind::Source;
            source.settle(NodeGuess::Kind);
        } else if source.kind == Kind::LegacySource {
            job.nodes[yielding].yielding = Some(false);
        }
    }
}

/// Takes each node that does not get its observed ID to have a uid with that hash.
pub fn observed_ids(job: &mut Job) {
    loop {
        let graph = Graph::of(job);
        let misfits = graph.stream.nodes.iter().zip(&graph.hashes.ids).filter(|&(node, &id)| {
            !node.is_pinned() && node.observed_id().is_some_and(|observed| Some(observed) != id)
        });
        let misfits: Vec<usize> = misfits.map(|(node, _)| node.node).collect();
        if misfits.is_empty() {
            return;
        }
        misfits.into_iter().for_each(|node| job.nodes[node].known_id = job.nodes[node].observed_id);
    }
}
