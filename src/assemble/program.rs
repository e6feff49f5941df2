//! The main class, and the classes of records and keys.

use super::Schema;
use super::source::{call, chain, fill, lines};
use super::walk::Step;
use crate::Job;
use crate::java::string;
use crate::job::{Chain, Kind};

pub fn main_class(job: &Job, steps: &[Step]) -> String {
    let mut settings = vec![format!("env.setParallelism({});", job.parallelism.unwrap_or(1))];
    settings.extend(job.max_parallelism.map(|max| format!("env.setMaxParallelism({max});")));
    let chaining = [
        ("OPERATOR_CHAINING", job.chaining),
        (
            "OPERATOR_CHAINING_CHAIN_OPERATORS_WITH_DIFFERENT_MAX_PARALLELISM",
            job.chain_across_max_parallelism,
        ),
    ];
    let chaining = chaining.map(|(option, value)| {
        format!(
            "{};",
            call("config.set", &[format!("PipelineOptions.{option}"), value.unwrap_or(true).to_string()])
        )
    });
    let factories: String =
        steps.iter().filter_map(|step| Some(format!("\n{}\n", step.built.factory.as_ref()?))).collect();
    let values = [
        ("chaining", &*lines(chaining)),
        ("settings", &lines(settings)),
        ("name", &string(job.name.as_deref().unwrap_or("job"))),
        ("operators", &steps.iter().map(declaration).collect::<Vec<_>>().join("\n\n")),
        ("factories", factories.trim_end()),
    ];
    fill(include_str!("templates/Main.txt"), &values)
}

fn declaration(Step { node, variable, class, inlets, built, has_consumers }: &Step) -> String {
    let (receiver, mut calls) = match &built.receiver {
        Some(receiver) => (receiver, Vec::new()),
        None => (&inlets[0].receiver, inlets[0].calls.clone()),
    };
    calls.extend_from_slice(&built.calls);
    let text = |method: &str, value: Option<&str>| value.map(|value| format!(".{method}({})", string(value)));
    let number = |method: &str, value: Option<i32>| value.map(|value| format!(".{method}({value})"));
    let hint = match node.chain {
        // Never chaining a sink is the same, since it has no output.
        Some(Chain::New) if !node.kind.is_sink() => Some(".startNewChain()".into()),
        Some(Chain::New | Chain::Never) => Some(".disableChaining()".into()),
        Some(Chain::Always) | None => None,
    };
    let settings = [
        text("name", Some(node.label()).filter(|_| !node.kind.is_source())),
        text("uid", node.uid.as_deref()),
        text("setUidHash", node.uid_hash.as_deref().filter(|_| !node.kind.is_sink())),
        number("setParallelism", node.parallelism),
        number("setMaxParallelism", node.max_parallelism),
        text("slotSharingGroup", node.slot_sharing_group.as_deref()),
        hint,
    ];
    calls.extend(settings.into_iter().flatten());
    let ty = if node.kind == Kind::Route { "SingleOutputStreamOperator" } else { "DataStream" };
    let start =
        if *has_consumers { format!("{ty}<{class}> {variable} = {receiver}") } else { receiver.clone() };
    chain(&start, &calls) + ";"
}

/// What a class with fields is used for.
#[derive(Clone, Copy, Default)]
pub struct Uses {
    pub is_read: bool,
    pub is_written: bool,
    pub is_printed: bool,
    pub is_key: bool,
}

/// A POJO, which Flink serializes with no Kryo and can restore after fields were added or removed.
pub fn record_class(name: &str, Schema { fields, .. }: &Schema, uses: Uses) -> String {
    let is_mapped = uses.is_read || uses.is_written;
    let names: Vec<String> = fields.iter().map(|field| string(&field.name)).collect();
    let (mut declarations, mut parameters, mut assignments) = (Vec::new(), Vec::new(), Vec::new());
    for (field, outside) in fields.iter().zip(&names) {
        let (java, declaration) = (&field.java, field.declaration());
        declarations.push(if is_mapped {
            format!("@JsonProperty({outside})\npublic {declaration};")
        } else {
            format!("public {declaration};")
        });
        parameters.push(match (uses.is_read, field.not_null) {
            (true, true) => format!("@JsonProperty(value = {outside}, required = true) {declaration}"),
            (true, false) => format!("@JsonProperty({outside}) {declaration}"),
            (false, _) => declaration,
        });
        let is_checked = field.not_null && !field.ty.is_primitive();
        assignments.push(format!(
            "this.{java} = {};",
            if is_checked { format!("Objects.requireNonNull({java}, {outside})") } else { java.clone() }
        ));
    }

    let mut methods = String::new();
    if uses.is_printed {
        let pieces = fields.iter().enumerate().map(|(index, field)| {
            format!(
                "{} + {}",
                string(&format!("{}{}=", if index > 0 { ", " } else { "" }, field.name)),
                field.java
            )
        });
        methods += &fill(
            include_str!("templates/Printed.txt"),
            &[("text", &pieces.collect::<Vec<_>>().join(" +\n  "))],
        );
    }
    if uses.is_key {
        let equal: Vec<String> =
            fields.iter().map(|field| format!("Objects.equals(this.{0}, that.{0})", field.java)).collect();
        let hash = call("Objects.hash", &fields.iter().map(|field| &field.java).collect::<Vec<_>>());
        methods += &fill(
            include_str!("templates/Key.txt"),
            &[("name", name), ("equal", &equal.join(" &&\n  ")), ("hash", &hash)],
        );
    }
    let values = [
        ("name", name),
        (
            "order",
            &if is_mapped {
                format!("@JsonPropertyOrder({{ {} }})", names.join(", "))
            } else {
                String::new()
            },
        ),
        ("fields", &declarations.join(if is_mapped { "\n\n" } else { "\n" })),
        ("creator", if uses.is_read { "@JsonCreator" } else { "" }),
        ("constructor", &call(&format!("public {name}"), &parameters)),
        ("assignments", &lines(assignments)),
        ("methods", methods.trim_end()),
    ];
    fill(include_str!("templates/Record.txt"), &values)
}
