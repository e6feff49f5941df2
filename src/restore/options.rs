//! What a check is given beside the new job.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::{Job, Savepoint};

/// A way to start the new job with the old one's state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Route {
    /// From a savepoint or a retained checkpoint.
    #[default]
    Savepoint,
    /// The same, with `--allowNonRestoredState`.
    AllowNonRestoredState,
    /// Recovery from the high-availability store, as in the Kubernetes operator's `last-state` upgrade.
    Ha,
}

/// What is deployed, and the user's decisions. An operator is named by its node's id, its name, its uid or its ID.
#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct CheckOptions {
    /// The job that is running now. It, its savepoint or both are needed for a check.
    pub before: Option<Job>,
    /// A savepoint or a checkpoint of that job.
    pub savepoint: Option<Savepoint>,
    /// The route that the verdict is for. `savepoint` by default.
    pub route: Route,
    /// Old operators whose state is meant to be dropped.
    pub drop: Vec<String>,
    /// Old operators that hold no state. A savepoint overrules this.
    pub stateless: Vec<String>,
    /// Old operators whose state fits their new definition.
    pub compatible: Vec<String>,
    /// Corrections to the pairing.
    pub pairs: Vec<Pair>,
    /// Pair by node id although a job is imported, because one is an edit of the other's document.
    pub pair_by_node_id: bool,
    /// Take assumed IDs and doubtful pairs as right, and in-flight data and master state as restorable.
    pub accept_assumptions: bool,
}

/// Says which new operator an old one has become.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct Pair {
    /// The old operator.
    pub before: String,
    /// The new one, or null if it is gone.
    pub after: Option<String>,
}

impl Route {
    /// All routes.
    pub const ALL: [Self; 3] = [Self::Savepoint, Self::AllowNonRestoredState, Self::Ha];
}
