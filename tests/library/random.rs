//! Seeded random jobs, and edits to them.

use fastrand::Rng;
use flink_opid::Job;
use flink_opid::job::{Chain, Edge, Kind, Node, Partitioning};

/// A job that Flink 1.20 accepts, in which about `uid_percent` of the nodes have a uid.
pub fn job(rng: &mut Rng, size: usize, uid_percent: u8) -> Job {
    let mut job = Job { flink: "1.20".parse().ok(), parallelism: Some(2), ..Job::default() };
    for index in 0..size {
        let feeders: Vec<String> =
            job.nodes.iter().filter(|node| !node.kind.is_sink()).map(|node| node.id.clone()).collect();
        let kind = match rng.u8(..20) {
            _ if index == 0 => Kind::Source,
            0 if index + 1 < size => Kind::LegacySource,
            1 if index + 1 < size => Kind::Source,
            2 => Kind::CommittingSink,
            3 => Kind::Sink,
            4 => Kind::LegacySink,
            5 => Kind::Async,
            6 | 7 => Kind::TwoInput,
            _ => Kind::Operator,
        };
        let node = node(rng, format!("n{index}"), kind, uid_percent);
        let is_union = kind.inputs() > 0 && rng.u8(..10) == 0;
        for input in (1..=kind.inputs()).chain(is_union.then_some(1)) {
            let recent = &feeders[feeders.len().saturating_sub(6)..];
            let partitioning = (rng.u8(..4) == 0).then_some(Partitioning::Hash);
            job.edges.push(Edge {
                partitioning,
                input: Some(input),
                ..Edge::new(rng.choice(recent).unwrap(), &node.id)
            });
        }
        job.nodes.push(node);
    }
    job
}

fn node(rng: &mut Rng, id: String, kind: Kind, uid_percent: u8) -> Node {
    Node {
        uid: (rng.u8(..100) < uid_percent).then(|| format!("uid of {id}")),
        stateful: Some(rng.bool()),
        parallelism: (rng.u8(..8) == 0).then_some(3),
        ..Node::new(id, kind)
    }
}

/// An edit that removes no node and changes no key, so that all state can be kept.
pub fn edit(rng: &mut Rng, job: &mut Job) {
    let (index, fresh) = (rng.usize(..job.nodes.len()), format!("new{}", job.nodes.len()));
    match rng.u8(..7) {
        0 | 1 => {
            let edge = rng.usize(..job.edges.len());
            let from = std::mem::replace(&mut job.edges[edge].from, fresh.clone());
            job.edges.push(Edge::new(from, &fresh));
            job.nodes.push(node(rng, fresh, Kind::Operator, 0));
        }
        2 => {
            let other = rng.usize(..job.nodes.len());
            job.nodes.swap(index, other);
        }
        3 => job.nodes[index].parallelism = Some(rng.i32(1..5)),
        4 => job.nodes[index].chain = Some(Chain::Never),
        5 => job.nodes[index].uid = rng.bool().then(|| format!("uid {}", rng.u32(..))),
        _ => {
            job.nodes[index].uid_hash =
                rng.choice(flink_opid::graph::Graph::of(job).hashes.ids).flatten().map(|id| id.to_string())
        }
    }
}
