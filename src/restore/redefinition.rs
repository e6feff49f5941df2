//! Operators that get their own state back, although they no longer do what they did when they wrote it.

use super::Upgrade;
use super::baseline::is_keyed;
use crate::graph::Graph;
use crate::job::{Kind, Node, NodeGuess};
use crate::words;

/// The parts of a SQL operator's description that say what its state is keyed by.
const SQL_KEYS: [&str; 6] = ["groupBy", "partitionBy", "partitionKeys", "key", "window", "joinType"];

/// How an operator changed.
pub struct Redefinition {
    pub how: String,
    /// Whether the state is known not to fit.
    pub is_certain: bool,
}

impl Upgrade<'_> {
    pub(super) fn redefinition(self, old: usize, new: usize) -> Option<Redefinition> {
        let (saved, after) = (&self.baseline.saved[old], self.graph);
        let found = |is_certain, how| Some(Redefinition { how, is_certain });
        let (name, node) = (|| after.stream.name(new), after.node(new));
        if !saved.may_hold() || saved.is_compatible || saved.is_dropped {
            return None;
        }
        let before = self.baseline.graph_of(old);
        // SQL keys some operators with no hash edge, as `reinterpretAsKeyedStream` does.
        if saved.is_keyed && !is_keyed(after, new) && before.map_or(!node.sql, |before| is_keyed(before, old))
        {
            return found(
                before.is_some() && !node.sql,
                format!("`{}` was keyed, and no keyBy leads into it now", name()),
            );
        }
        let before = before?;
        if let Some((was, is)) = keys(before, old)
            .zip(keys(after, new))
            .find(|(was, is)| was.is_some() && is.is_some() && was != is)
        {
            let list = |keys: Option<&[String]>| words::list(keys.unwrap_or_default());
            return found(
                true,
                format!("`{}` was keyed by {}, and is keyed by {} now", name(), list(was), list(is)),
            );
        }
        let was = before.node(old);
        let is_stated = !was.assumes(NodeGuess::Kind) && !node.assumes(NodeGuess::Kind);
        if is_stated && was.kind == Kind::LegacySource && node.kind.shape() == Kind::Source {
            return found(true, format!("`{}` was a SourceFunction, and is a FLIP-27 source now", name()));
        }
        if was.kind.is_source() != node.kind.is_source() {
            return found(true, format!("only one of `{}` and `{}` is a source", saved.name, name()));
        }
        if !was.kind.is_shape() && !node.kind.is_shape() && was.kind != node.kind {
            return found(true, format!("`{}` is another kind of operator now", name()));
        }
        let settings = |node: &Node| {
            node.settings.as_ref().map(|json| json.get().split_whitespace().collect::<String>())
        };
        if is_keyed(after, new) && settings(was).zip(settings(node)).is_some_and(|(was, is)| was != is) {
            return found(false, format!("the settings of `{}` changed", name()));
        }
        if !was.sql || !node.sql || node.kind.is_source() || node.is_of_sink_to() || node.kind.is_sink() {
            return None;
        }
        let (was, is) = (before.description(old), after.description(new));
        match SQL_KEYS.iter().find(|key| sql_detail(&was, key) != sql_detail(&is, key)) {
            Some(key) => {
                let [was, is] =
                    [&was, &is].map(|description| sql_detail(description, key).unwrap_or_default());
                found(true, format!("`{}` had {key}=[{was}], and has {key}=[{is}] now", name()))
            }
            // Two releases describe one operator differently, as does one with a column renamed.
            None => found(false, format!("`{}` was {was}, and is {is} now", name())).filter(|_| was != is),
        }
    }
}

/// The stated keys of an operator's two inputs.
fn keys<'a>(graph: &Graph<'a>, operator: usize) -> impl Iterator<Item = Option<&'a [String]>> {
    let edges =
        || graph.stream.in_edges(operator).iter().filter_map(|edge| Some(&graph.job.edges[edge.edge?]));
    [1, 2]
        .map(|input| edges().filter(|edge| edge.input() == input).find_map(|edge| edge.keys.as_deref()))
        .into_iter()
}

/// The `a, b` of `GroupAggregate(groupBy=[a, b], select=[…])`.
fn sql_detail<'a>(description: &'a str, key: &str) -> Option<&'a str> {
    let (_, rest) = ["(", ", "].iter().find_map(|lead| description.split_once(&format!("{lead}{key}=[")))?;
    let mut depth = 1;
    rest.split(|c| {
        depth += i32::from(c == '[') - i32::from(c == ']');
        depth == 0
    })
    .next()
}
