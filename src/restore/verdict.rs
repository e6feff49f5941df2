//! From findings to the two answers, for each route.

use serde::Serialize;
use tsify::Tsify;

use super::{Finding, FindingCode, Route};

/// Whether an upgrade can go ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Verdict {
    /// The job starts, and every operator gets its own state, whole, but for what the user means to drop.
    Safe,
    /// It does not start, or it loses or misplaces state.
    Unsafe,
    /// That cannot be told yet. The findings say what would settle it.
    Unknown,
}

/// The answers for one route.
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RouteVerdict {
    /// Whether the upgrade can go ahead this way.
    pub verdict: Verdict,
    /// Whether Flink starts the job. Null if unknown.
    pub starts: Option<bool>,
    /// Whether every operator gets its own state, whole, but for what the user means to drop. Null if unknown.
    pub keeps_all_state: Option<bool>,
    /// What the verdict is once the assumptions are accepted.
    pub if_assumptions_hold: Verdict,
}

/// The answers for every route.
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Routes {
    /// From a savepoint.
    pub savepoint: RouteVerdict,
    /// From a savepoint, with `--allowNonRestoredState`.
    pub allow_non_restored_state: RouteVerdict,
    /// Recovery from the high-availability store.
    pub ha: RouteVerdict,
}

impl Routes {
    pub(super) fn of(findings: &[Finding]) -> Self {
        let [savepoint, allow_non_restored_state, ha] =
            Route::ALL.map(|route| RouteVerdict::of(findings, route));
        Self { savepoint, allow_non_restored_state, ha }
    }

    /// The answers for one route.
    pub fn get(&self, route: Route) -> RouteVerdict {
        match route {
            Route::Savepoint => self.savepoint,
            Route::AllowNonRestoredState => self.allow_non_restored_state,
            Route::Ha => self.ha,
        }
    }
}

impl RouteVerdict {
    fn of(findings: &[Finding], route: Route) -> Self {
        // Of no finding, true. Of one that is certain, false. Of uncertain ones only, None.
        let is_free_of = |certainty: &dyn Fn(&Finding) -> Option<bool>| match findings
            .iter()
            .filter_map(certainty)
            .max()
        {
            None => Some(true),
            Some(is_certain) => is_certain.then_some(false),
        };
        let verdict = |certainty: &dyn Fn(&Finding) -> Option<bool>| match is_free_of(&|finding| {
            certainty(finding).filter(|_| finding.concerns(route))
        }) {
            Some(true) => Verdict::Safe,
            Some(false) => Verdict::Unsafe,
            None => Verdict::Unknown,
        };
        Self {
            verdict: verdict(&|finding| Some(finding.certain)),
            starts: is_free_of(&|finding| finding.refuses.contains(&route).then_some(finding.certain)),
            // A contest is unsafe for certain, although the right operator may win it.
            keeps_all_state: is_free_of(&|finding| {
                finding
                    .loses
                    .contains(&route)
                    .then_some(finding.certain && finding.code != FindingCode::Contested)
            }),
            if_assumptions_hold: verdict(&|finding| finding.if_assumed),
        }
    }
}
