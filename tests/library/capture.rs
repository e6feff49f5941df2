//! What `opid.Capture` wrote on Flink 1.20. The tests beside real Flink make captures afresh.

use flink_opid::analysis::Certainty;
use flink_opid::job::Chain;
use flink_opid::{ImportOptions, Job, analyze, import};

use crate::support::{data, text};

fn read(edit: impl Fn(String) -> String) -> flink_opid::Result<Job> {
    import(&edit(text(data("capture-v1.json"))), &ImportOptions::default())
}

#[test]
fn format_1_gives_proven_ids_and_what_plans_hide() {
    let job = read(|text| text).unwrap();
    let named = |name| job.nodes.iter().find(|node| node.label() == name).unwrap();
    assert_eq!((named("valid").chain, named("valid").stateful), (Some(Chain::New), Some(false)));
    assert_eq!((named("totals").uid.as_deref(), named("totals").stateful), (Some("größe"), Some(true)));
    assert!(analyze(&job).operators.iter().all(|operator| operator.certainty == Some(Certainty::Proven)));
}

#[test]
fn a_subclass_of_a_stateless_operator_may_hold_state() {
    let job =
        read(|text| text.replace("org.apache.flink.streaming.api.operators.StreamMap", "shop.StreamMap"));
    assert_eq!(job.unwrap().nodes.iter().find(|node| node.label() == "valid").unwrap().stateful, None);
}

#[test]
fn a_capture_that_cannot_be_trusted_is_refused() {
    for (from, to, message) in [
        ("größe", "grösse", "differ from Flink's"),
        ("\"opidCapture\":1", "\"opidCapture\":2", "newer version"),
        ("\"from\":1,", "\"from\":99,", "it has no operator 99"),
        ("STREAMING", "BATCH", "batch job"),
        ("}}}", "", "cut off"),
    ] {
        let error = read(|text| text.replace(from, to)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
