//! Flink's releases, and everything in which they differ. No other file compares versions.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use tsify::Tsify;

use crate::Error;
use crate::job::Builtin;

/// A Flink release from 1.13 on, with or without a patch number: `"1.20"`, `"2.0.1"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, JsonSchema, Tsify)]
#[schemars(with = "String", extend("pattern" = r"^[0-9]+\.[0-9]+(\.[0-9]+)?$"))]
#[tsify(type = "string")]
pub struct Release {
    major: u16,
    minor: u16,
    patch: Option<u16>,
}

/// How a release names the operators of a `sinkTo` sink.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SinkNames {
    /// `Sink Writer: NAME` and `Sink Committer: NAME`.
    Prefixed,
    /// One operator, `Sink NAME`, that writes and commits.
    Single,
    /// `NAME: Writer` and `NAME: Committer`.
    Suffixed,
}

impl SinkNames {
    /// The oldest and the newest known release that name sinks this way.
    pub fn releases(self) -> (Release, Release) {
        match self {
            Self::Prefixed => (Release::new(1, 13), Release::new(1, 13)),
            Self::Single => (Release::new(1, 14), Release::new(1, 14)),
            Self::Suffixed => (Release::new(1, 15), Release::NEWEST),
        }
    }
}

impl Release {
    /// The releases whose rules have been checked against the real thing, oldest first.
    pub const KNOWN: [Self; 12] = [
        Self::new(1, 13),
        Self::new(1, 14),
        Self::new(1, 15),
        Self::new(1, 16),
        Self::new(1, 17),
        Self::new(1, 18),
        Self::new(1, 19),
        Self::new(1, 20),
        Self::new(2, 0),
        Self::new(2, 1),
        Self::new(2, 2),
        Self::new(2, 3),
    ];
    /// The oldest release that is supported.
    pub const OLDEST: Self = Self::KNOWN[0];
    /// The release whose rules apply when none is given, and to later ones.
    pub const NEWEST: Self = Self::KNOWN[Self::KNOWN.len() - 1];
    /// The newest release that has `DataStream.iterate`.
    pub const LAST_WITH_ITERATIONS: Self = Self::new(1, 20);

    const fn new(major: u16, minor: u16) -> Self {
        Self { major, minor, patch: None }
    }

    fn since(self, major: u16, minor: u16) -> bool {
        (self.major, self.minor) >= (major, minor)
    }

    /// Whether the rules of this release are known, rather than taken over from [`Self::NEWEST`].
    pub fn is_known(self) -> bool {
        Self::KNOWN.contains(&Self::new(self.major, self.minor))
    }

    /// Whether every document has the same graph on both releases. Names may still differ.
    pub fn builds_graphs_like(self, other: Self) -> bool {
        const CHANGES: [(u16, u16); 6] = [(1, 14), (1, 15), (1, 16), (1, 18), (1, 19), (2, 0)];
        CHANGES.iter().all(|&(major, minor)| self.since(major, minor) == other.since(major, minor))
    }

    /// How `sinkTo` sinks are named, which also says whether a committer is an operator.
    pub fn sink_names(self) -> SinkNames {
        match (self.major, self.minor) {
            (1, 13) => SinkNames::Prefixed,
            (1, 14) => SinkNames::Single,
            _ => SinkNames::Suffixed,
        }
    }

    /// Whether a sink's writer yields to the mailbox, which keeps it out of a legacy source's chain.
    pub fn sink_writer_yields(self) -> bool {
        self.since(1, 14)
    }

    /// Whether a chaining hint on a sink also applies to its committer.
    pub fn committer_takes_chaining_hint(self) -> bool {
        self.since(1, 14)
    }

    /// Whether `CustomSinkOperatorUidHashes` exists, the only way to give a `sinkTo` sink a uid hash.
    pub fn has_sink_uid_hashes(self) -> bool {
        self.since(1, 15)
    }

    /// Whether an operator whose uid hash is in no entry gets the entry of its generated ID.
    pub fn uid_hash_falls_back(self) -> bool {
        self.since(1, 14)
    }

    /// Whether a job can forbid chains of operators with different max parallelism.
    pub fn can_chain_by_max_parallelism(self) -> bool {
        self.since(1, 18)
    }

    /// Whether `uid("")` is refused. Earlier releases hash it to all zeros.
    pub fn refuses_empty_uid(self) -> bool {
        self.since(2, 0)
    }

    /// Whether SQL operators get uids from a counter of the JVM that plans them (FLINK-28861).
    pub fn sql_uids_come_from_counter(self) -> bool {
        (self.major, self.minor) == (1, 15) && matches!(self.patch, Some(0 | 1))
    }

    /// Whether the uids of a compiled plan hold the node's type, as in `2_stream-exec-calc_1_calc`.
    pub fn sql_uid_holds_node_type(self) -> bool {
        !self.since(1, 16)
    }

    /// Whether SQL's `blackhole` sink, and the end of its `filesystem` sink, are declared with `sinkTo`.
    pub fn discarding_sinks_are_v2(self) -> bool {
        self.since(1, 19)
    }

    /// Whether a program that flink-opid assembles runs on this release.
    pub fn runs_assembled_jobs(self) -> bool {
        self.since(1, 20) && self.is_known()
    }

    /// The version in Maven: the stated patch release, or else the one that was tested.
    pub fn maven_version(self) -> Self {
        let tested = match (self.major, self.minor) {
            (1, _) => 5,
            (_, 0) => 2,
            (_, 1) => 3,
            (_, 2) => 1,
            _ => 0,
        };
        Self { patch: self.patch.or(Some(tested)), ..self }
    }

    /// The Java that the release's Docker images have by default.
    pub fn default_java(self) -> u8 {
        if self.since(2, 0) { 17 } else { 11 }
    }

    /// The version of the Kafka connector that is released for it.
    pub fn kafka_connector(self) -> Option<&'static str> {
        match (self.major, self.minor) {
            (1, 20) => Some("3.4.0-1.20"),
            (2, 0) => Some("4.0.1-2.0"),
            (2, 1) => Some("5.0.0-2.1"),
            (2, 2) => Some("5.0.0-2.2"),
            _ => None,
        }
    }

    /// The version of the JDBC connector that is released for it.
    pub fn jdbc_connector(self) -> Option<&'static str> {
        match (self.major, self.minor) {
            (1, 20) => Some("3.3.0-1.20"),
            (2, 0) => Some("4.0.0-2.0"),
            (2, 2) => Some("4.1.0-2.2"),
            _ => None,
        }
    }

    /// Whether an async function's `ResultFuture` can be completed with a supplier.
    pub fn has_async_suppliers(self) -> bool {
        self.since(2, 1)
    }

    /// Whether this operator of Flink's own is never chained to its input.
    pub fn starts_chain(self, operator: Builtin) -> bool {
        match operator {
            Builtin::SplitReader | Builtin::IterationSource | Builtin::IterationSink => true,
            Builtin::FileCompactor => !self.since(2, 0),
            Builtin::Match | Builtin::TemporalSort => !self.since(1, 19),
            Builtin::EventTimeMiniBatch => !self.since(1, 16),
            Builtin::LocalWindowAggregate => !self.since(1, 15),
        }
    }
}

impl FromStr for Release {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let numbers: Option<Vec<u16>> = text.trim().split('.').map(|part| part.parse().ok()).collect();
        let release = match numbers.as_deref() {
            Some(&[major, minor]) => Self::new(major, minor),
            Some(&[major, minor, patch]) => Self { major, minor, patch: Some(patch) },
            _ => {
                let problem = format!("{text:?} is not a Flink release; write it as \"1.20\" or \"1.20.1\"");
                return Err(Error::Argument(problem));
            }
        };
        if release.is_known() || release > Self::NEWEST {
            return Ok(release);
        }
        let hint = if text == "1.2" { "; for 1.20, keep the zero" } else { "" };
        Err(Error::Argument(format!(
            "Flink {release} is not supported, only 1.13 to 1.20, and 2.0 or later{hint}"
        )))
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)?;
        self.patch.map_or(Ok(()), |patch| write!(f, ".{patch}"))
    }
}

impl Serialize for Release {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Release {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Quoted;

        impl Visitor<'_> for Quoted {
            type Value = Release;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a Flink release in quotes, such as \"1.20\"")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Release, E> {
                text.parse().map_err(E::custom)
            }

            fn visit_f64<E: de::Error>(self, _: f64) -> Result<Release, E> {
                Err(E::custom("the Flink release needs quotes, as in \"1.20\": as a number, 1.20 is 1.2"))
            }
        }

        deserializer.deserialize_any(Quoted)
    }
}
