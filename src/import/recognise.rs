//! Finds the JSON in what was pasted, and says what it is. Other text gets a message that names it.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::{Error, Result};

/// The kinds of JSON that describe a job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Document,
    StreamPlan,
    RestPlan,
    CompiledPlan,
    Capture,
}

/// The keys that the JSON of a plan or a document can start with.
const FIRST_KEYS: [&str; 7] =
    ["\"format\"", "\"$schema\"", "\"nodes\"", "\"plan\"", "\"jid\"", "\"flinkVersion\"", "\"opidCapture\""];

const HOW_TO_PRINT: &str = "print a plan with `env.getExecutionPlan()`, `flink info JAR` or \
    `EXPLAIN JSON_EXECUTION_PLAN`, or fetch `/jobs/ID/plan`";

/// The one job in `text`.
pub fn find(text: &str) -> Result<(Format, Cow<'_, str>)> {
    let text = text.trim_start_matches('\u{feff}').trim();
    if let Some(format) = classify(text) {
        return Ok((format, text.into()));
    }
    if text.starts_with('{')
        && ["\"format\"", "\"kind\""].iter().all(|key| text.contains(key))
        && !is_compiled(text)
    {
        // The document's own reader says best what is wrong with it.
        return Ok((Format::Document, text.into()));
    }
    let mut plans: Vec<Cow<str>> = embedded(text).into_iter().map(Cow::Borrowed).collect();
    if plans.is_empty() {
        let rewritten = quoted(text).unwrap_or_else(|| without_log_prefixes(text));
        plans = embedded(&rewritten).into_iter().map(|plan| plan.to_owned().into()).collect();
    }
    plans.dedup();
    match plans.len() {
        0 => Err(Error::Import(what_it_is(text))),
        1 => Ok(plans
            .pop()
            .and_then(|plan| Some((classify(&plan)?, plan)))
            .expect("embedded plans are classified")),
        count => {
            Err(Error::Import(format!("the text holds {count} different plans; keep only the one you mean")))
        }
    }
}

fn is_compiled(text: &str) -> bool {
    text.contains("\"flinkVersion\"")
}

fn classify(json: &str) -> Option<Format> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Keys<'a> {
        #[serde(borrow)]
        format: Option<&'a RawValue>,
        opid_capture: Option<&'a RawValue>,
        flink_version: Option<&'a RawValue>,
        edges: Option<&'a RawValue>,
        nodes: Option<&'a RawValue>,
        plan: Option<&'a RawValue>,
        jid: Option<&'a RawValue>,
    }

    let keys: Keys = crate::json::from_str(json).ok().filter(|_| json.starts_with('{'))?;
    match keys {
        Keys { opid_capture: Some(_), .. } => Some(Format::Capture),
        Keys { flink_version: Some(_), nodes: Some(_), .. } => Some(Format::CompiledPlan),
        Keys { format: Some(_), .. } | Keys { edges: Some(_), .. } => Some(Format::Document),
        Keys { plan: Some(plan), .. } if plan.get().contains("\"nodes\"") => Some(Format::RestPlan),
        Keys { jid: Some(_), nodes: Some(_), .. } => Some(Format::RestPlan),
        Keys { nodes: Some(nodes), .. } if nodes.get().contains("\"kind\"") => Some(Format::Document),
        Keys { nodes: Some(_), .. } => Some(Format::StreamPlan),
        _ => None,
    }
}

/// The offsets of the braces that open something like a plan.
fn openings(text: &str) -> impl Iterator<Item = usize> {
    let opens_plan =
        |&start: &usize| FIRST_KEYS.iter().any(|key| text[start + 1..].trim_start().starts_with(key));
    text.match_indices('{').map(|(start, _)| start).filter(opens_plan)
}

/// The whole plans that stand somewhere in `text`.
fn embedded(text: &str) -> Vec<&str> {
    // Each false start can read to the end of the text.
    let mut false_starts_left = 64;
    let (mut plans, mut end) = (Vec::new(), 0);
    for start in openings(text) {
        if start < end || false_starts_left == 0 {
            continue;
        }
        let value = <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(&text[start..]));
        match value.map(RawValue::get) {
            Ok(json) => {
                end = start + json.len();
                plans.extend(classify(json).map(|_| json));
            }
            Err(_) => false_starts_left -= 1,
        }
    }
    plans
}

/// The content of the JSON string that holds a plan, as in a structured log or a gateway's answer.
fn quoted(text: &str) -> Option<String> {
    let inside = text.find(r#"\"nodes\""#)?;
    let start =
        text[..inside].rmatch_indices('"').map(|(at, _)| at).find(|&at| !text[..at].ends_with('\\'))?;
    String::deserialize(&mut serde_json::Deserializer::from_str(&text[start..])).ok()
}

/// Keeps of each line what Flink's pretty printer can have written of a stream plan.
fn without_log_prefixes(text: &str) -> String {
    const KEYS: [&str; 9] =
        ["nodes", "id", "type", "pact", "contents", "parallelism", "predecessors", "ship_strategy", "side"];
    const PUNCTUATION: [&str; 5] = ["}, {", "} ],", "} ]", "}", "{"];
    let keys = KEYS.map(|key| format!("\"{key}\" : "));
    let of_plan = text.lines().map(str::trim_end).filter_map(|line| {
        let stands_alone =
            |end: &&str| line.strip_suffix(end).is_some_and(|rest| !rest.ends_with(|c| c != ' '));
        let field = keys.iter().filter_map(|key| line.find(key)).min().map(|start| &line[start..]);
        field.or_else(|| PUNCTUATION.into_iter().find(stands_alone))
    });
    of_plan.collect()
}

/// The message for text that holds no whole plan.
fn what_it_is(text: &str) -> String {
    let mentions = |needle| text.contains(needle);
    if text.is_empty() {
        format!("the input is empty; {HOW_TO_PRINT}")
    } else if text.starts_with("PK\u{3}\u{4}") {
        "this is a jar; `opid capture JAR` writes its job document".into()
    } else if text.starts_with("I`g-") {
        "this is a savepoint's _metadata file, not a job; `opid savepoint PATH --draw` redraws the job".into()
    } else if mentions("\"opidCapture\"") {
        "this capture is cut off or damaged; capture the job again".into()
    } else if mentions("\"nodes\"") || mentions("\"ship_strategy\"") {
        let cause = match openings(text).next().map(|start| serde_json::from_str::<&RawValue>(&text[start..]))
        {
            Some(Err(error)) if !error.is_eof() => format!("cut off or damaged ({error} of its JSON)"),
            _ => "cut off".into(),
        };
        format!(
            "this plan is {cause}; copy all of it, from the first {{ to the last }}, or save it with `flink info JAR > plan.txt`"
        )
    } else if mentions("== Abstract Syntax Tree ==") || mentions("== Optimized") {
        "this is an EXPLAIN with no JSON plan; run `EXPLAIN JSON_EXECUTION_PLAN` on the statement, in streaming \
         mode (Flink 1.13: `explainSql(sql, ExplainDetail.JSON_EXECUTION_PLAN)`)"
            .into()
    } else if text.starts_with('{') && mentions("\"jobs\"") {
        "this is Flink's list of jobs; fetch `/jobs/ID/plan` for one of them".into()
    } else if text.starts_with('{') && mentions("\"errors\"") {
        "this is an error from Flink's REST API, not a plan; check the job's ID in `/jobs/ID/plan`".into()
    } else if text.to_ascii_uppercase().contains("INSERT INTO") {
        "this is SQL, which only Flink can plan; put `EXPLAIN JSON_EXECUTION_PLAN` before the INSERT and use the output".into()
    } else {
        format!("this is neither a job document nor a Flink plan; {HOW_TO_PRINT}")
    }
}
