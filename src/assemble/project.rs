//! The files of the Maven project.

use super::program::{Uses, main_class, record_class};
use super::source::{self, PACKAGE, fill, lines};
use super::walk::{Step, Walk};
use super::{ProjectFile, Schema};
use crate::Release;
use crate::graph::Graph;
use crate::job::Kind;

/// Classes that are the same in every project that uses them.
const SUPPORT: [(&str, &str); 5] = [
    ("FirstOfKey", include_str!("templates/FirstOfKey.txt")),
    ("Format", include_str!("templates/Format.txt")),
    ("RowAdapter", include_str!("templates/RowAdapter.txt")),
    ("Secrets", include_str!("templates/Secrets.txt")),
    ("Text", include_str!("templates/Text.txt")),
];

const JACKSON: [&str; 2] = [
    "com.fasterxml.jackson.dataformat:jackson-dataformat-csv",
    "com.fasterxml.jackson.datatype:jackson-datatype-jsr310",
];

/// The artifact of the connector that a kind needs, and its version if there is one for the release.
fn connector(kind: Kind, flink: Release) -> Option<(&'static str, Option<&'static str>)> {
    match kind {
        Kind::KafkaSource | Kind::KafkaSink => Some(("flink-connector-kafka", flink.kafka_connector())),
        Kind::JdbcSink => Some(("flink-connector-jdbc-core", flink.jdbc_connector())),
        _ => None,
    }
}

pub fn lacks_connector(kind: Kind, flink: Release) -> bool {
    matches!(connector(kind, flink), Some((_, None)))
}

pub fn files(graph: &Graph, Walk { steps, .. }: &Walk) -> Vec<ProjectFile> {
    let (job, flink) = (graph.job, graph.stream.flink);
    let mut classes = vec![("Main".to_owned(), main_class(job, steps))];
    classes.extend(
        records(steps)
            .into_iter()
            .map(|(name, schema, uses)| (name.into(), record_class(name, schema, uses))),
    );
    classes.extend(steps.iter().flat_map(|step| step.built.classes.clone()));
    let is_used = |name: &str| classes.iter().any(|(_, text)| source::mentions(text).contains(name));
    let support: Vec<_> = SUPPORT
        .iter()
        .filter(|(name, _)| is_used(name))
        .map(|&(name, text)| (name.to_owned(), text.to_owned()))
        .collect();

    let mut libraries: Vec<String> =
        JACKSON.iter().filter(|_| is_used("Format")).map(|&library| library.into()).collect();
    for step in steps {
        let connector = connector(step.node.kind, flink)
            .and_then(|(artifact, version)| Some(format!("org.apache.flink:{artifact}:{}", version?)));
        libraries.extend(connector.into_iter().chain(step.built.dependencies.clone()));
    }
    let artifact = artifact(job.name.as_deref().unwrap_or_default());
    let secrets = distinct(steps.iter().filter_map(|step| step.built.secret.clone()).collect());
    let secrets = match &secrets[..] {
        [] => String::new(),
        names => format!(
            "\nPasswords are read from the environment where the program is started. Set `{}` there.",
            names.join("`, `")
        ),
    };
    let values = [
        ("artifact", &*artifact),
        ("flink", &flink.maven_version().to_string()),
        ("java", &flink.default_java().to_string()),
        ("libraries", &lines(distinct(libraries).iter().map(|library| dependency(library)))),
        ("secrets", &secrets),
    ];

    let document = serde_json::to_string_pretty(job).expect("a job is JSON") + "\n";
    let top = [
        ("README.md", fill(include_str!("templates/README.txt"), &values)),
        ("pom.xml", fill(include_str!("templates/pom.txt"), &values)),
        ("job.json", document),
        (".gitignore", "target/\n".into()),
    ];
    let sources = classes
        .into_iter()
        .chain(support)
        .map(|(name, text)| (format!("src/main/java/{PACKAGE}/{name}.java"), source::file(&text)));
    top.map(|(path, text)| (path.to_owned(), text))
        .into_iter()
        .chain(sources)
        .map(|(path, text)| ProjectFile { path, text })
        .collect()
}

fn distinct(texts: Vec<String>) -> Vec<String> {
    texts
        .iter()
        .enumerate()
        .filter(|&(index, text)| !texts[..index].contains(text))
        .map(|(_, text)| text.clone())
        .collect()
}

/// The classes of all records and keys.
fn records<'a>(steps: &'a [Step]) -> Vec<(&'a str, &'a Schema, Uses)> {
    let mut records: Vec<(&str, &Schema, Uses)> = Vec::new();
    let mut note = |class: &'a str, schema: &'a Schema, mark: &dyn Fn(&mut Uses)| {
        let index = records.iter().position(|record| record.0 == class).unwrap_or(records.len());
        records.extend((index == records.len()).then_some((class, schema, Uses::default())));
        mark(&mut records[index].2);
    };
    for Step { node, class, inlets, built, .. } in steps {
        for inlet in inlets {
            note(&inlet.class, &inlet.schema, &|uses| {
                uses.is_written |= matches!(node.kind, Kind::FileSink | Kind::KafkaSink);
                uses.is_printed |= node.kind == Kind::PrintSink;
            });
            if let Some((key, schema)) = inlet.key.as_ref().and_then(|key| Some((key, key.schema.as_ref()?)))
            {
                note(&key.class, schema, &|uses| uses.is_key = true);
            }
        }
        if let Some(schema) = &built.output {
            note(class, schema, &|uses| {
                uses.is_read |= matches!(node.kind, Kind::FileSource | Kind::KafkaSource)
            });
        }
    }
    records
}

/// The job's name as Maven, a shell and Markdown all take it.
fn artifact(name: &str) -> String {
    crate::words::slug(name, 8).unwrap_or_else(|| "job".into())
}

/// Coordinates hold no character that means anything in XML.
fn dependency(coordinates: &str) -> String {
    let parts = ["groupId", "artifactId", "version"].iter().zip(coordinates.split(':'));
    format!(
        "<dependency>\n{}</dependency>",
        parts.map(|(tag, value)| format!("  <{tag}>{value}</{tag}>\n")).collect::<String>()
    )
}
