//! The file and JDBC sinks, and what all sinks share.

use super::{Built, Site};
use crate::assemble::settings::invalid;
use crate::assemble::source::{call, chain, indented, lines};
use crate::assemble::{Checked, Field, Problem, Type};
use crate::diagnostic::Code;
use crate::java::{sink_uid_hashes, string};

/// A database, and how it is told to replace a row.
struct Dialect {
    scheme: &'static str,
    driver: &'static str,
    library: &'static str,
    quote: &'static str,
    /// A timestamp `$` as a parameter in UTC.
    timestamp: &'static str,
    /// Gets the quoted key columns, and all quoted columns.
    upsert: fn(&[String], &[String]) -> String,
}

const DIALECTS: [Dialect; 2] = [
    Dialect {
        scheme: "jdbc:mariadb:",
        driver: "org.mariadb.jdbc.Driver",
        library: "org.mariadb.jdbc:mariadb-java-client:3.5.11",
        quote: "`",
        timestamp: "LocalDateTime.ofInstant($, ZoneOffset.UTC)",
        upsert: |_, columns| {
            format!(
                "ON DUPLICATE KEY UPDATE {}",
                joined(columns, |column| format!("{column} = VALUES({column})"))
            )
        },
    },
    Dialect {
        scheme: "jdbc:postgresql:",
        driver: "org.postgresql.Driver",
        library: "org.postgresql:postgresql:42.7.15",
        quote: "\"",
        timestamp: "$.atOffset(ZoneOffset.UTC)",
        upsert: |keys, columns| {
            format!(
                "ON CONFLICT ({}) DO UPDATE SET {}",
                keys.join(", "),
                joined(columns, |column| format!("{column} = EXCLUDED.{column}"))
            )
        },
    },
];

fn joined(columns: &[String], each: fn(&String) -> String) -> String {
    columns.iter().map(each).collect::<Vec<_>>().join(", ")
}

/// Refuses `user:secret@host` and `password=secret`.
pub fn refuse_password_in(address: &str, setting: &'static str) -> Checked<()> {
    let authority = address.rsplit("//").next().and_then(|rest| rest.split('/').next()).unwrap_or_default();
    let has_login = authority.split_once('@').is_some_and(|(login, _)| login.contains(':'));
    if has_login
        || ["password=", "pwd=", "secret="].iter().any(|key| address.to_ascii_lowercase().contains(key))
    {
        return Err(Problem::new(Code::StoredPassword, "it holds a password").of_setting(setting));
    }
    Ok(())
}

impl Site<'_> {
    pub(super) fn sink(&self, sink: &str) -> Built {
        let hashes = self
            .node
            .uid_hash
            .as_ref()
            .or(self.node.committer_uid_hash.as_ref())
            .map(|_| sink_uid_hashes(self.node));
        let arguments: Vec<String> = [sink.into()].into_iter().chain(hashes).collect();
        Built { calls: vec![call(".sinkTo", &arguments)], ..Built::default() }
    }

    pub(super) fn connector_sink(&self, ty: &str, sink: &str) -> Built {
        let (name, factory) = self.factory("Sink", &format!("{ty}<{}>", self.input().class), sink);
        Built { factory: Some(factory), ..self.sink(&name) }
    }

    /// The name of the environment variable with the password.
    pub(super) fn secret(&self) -> Checked<Option<String>> {
        let is_name = |name: &str| {
            name.bytes().all(|byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'_'))
                && !name.starts_with(|c: char| c.is_ascii_digit())
        };
        match self.settings.optional("passwordVariable") {
            Some(name) if !is_name(name) => {
                let message = "it must be the name of an environment variable in upper case, such as DB_PASSWORD, and not the password itself";
                Err(Problem::new(Code::StoredPassword, message).of_setting("passwordVariable"))
            }
            name => Ok(name.map(Into::into)),
        }
    }

    pub(super) fn file_sink(&self) -> Checked<Built> {
        let format = self.settings.text("format");
        let calls = [
            call(
                ".forRowFormat",
                &[
                    self.path()?,
                    format!("Format.{}.lines({}.class)", format.to_ascii_uppercase(), self.input().class),
                ],
            ),
            ".withBucketAssigner(new BasePathBucketAssigner<>())".into(),
            ".withRollingPolicy(OnCheckpointRollingPolicy.build())".into(),
            format!(".withOutputFileConfig(new OutputFileConfig(\"part\", \".{format}\"))"),
            ".build()".into(),
        ];
        Ok(self.connector_sink("FileSink", &chain("FileSink", &calls)))
    }

    pub(super) fn jdbc_sink(&self) -> Checked<Built> {
        let (url, secret) = (self.settings.text("url"), self.secret()?);
        refuse_password_in(url, "url")?;
        let Some(dialect) = DIALECTS.iter().find(|dialect| url.starts_with(dialect.scheme)) else {
            return invalid(
                "url",
                "it must start with jdbc:mariadb:, which serves MySQL too, or with jdbc:postgresql:",
            );
        };
        let mut connection = vec![
            format!(".withUrl({})", string(url)),
            format!(".withDriverName({})", string(dialect.driver)),
        ];
        connection
            .extend(self.settings.optional("user").map(|user| format!(".withUsername({})", string(user))));
        connection.extend(
            secret.as_ref().map(|variable| format!(".withPassword(Secrets.require({}))", string(variable))),
        );
        connection.push(".build()".into());

        let parameters = self.input().schema.fields.iter().zip(1..).map(|(field, index): (_, usize)| {
            format!("statement.setObject({index}, {});", dialect.parameter(field))
        });
        let setter = format!("(statement, in) -> {{\n  {}\n}}", indented(&lines(parameters), "  "));
        let calls = [
            call(".withQueryStatement", &[self.statement(dialect)?, setter]),
            ".withExecutionOptions(JdbcExecutionOptions.builder().withBatchIntervalMs(1000).build())".into(),
            call(
                ".buildAtLeastOnce",
                &[chain("new JdbcConnectionOptions.JdbcConnectionOptionsBuilder()", &connection)],
            ),
        ];
        let sink = chain(&format!("JdbcSink.<{}>builder()", self.input().class), &calls);
        Ok(Built {
            secret,
            dependencies: vec![dialect.library.into()],
            ..self.connector_sink("JdbcSink", &sink)
        })
    }

    /// The SQL, as a Java string.
    fn statement(&self, dialect: &Dialect) -> Checked<String> {
        let quoted = |name: &str| {
            format!("{0}{1}{0}", dialect.quote, name.replace(dialect.quote, &dialect.quote.repeat(2)))
        };
        let table: Vec<String> = self.settings.text("table").split('.').map(quoted).collect();
        let columns: Vec<String> =
            self.input().schema.fields.iter().map(|field| quoted(&field.name)).collect();
        let mut clauses = vec![
            format!("INSERT INTO {} ({})", table.join("."), columns.join(", ")),
            format!(" VALUES ({})", joined(&columns, |_| "?".into())),
        ];
        let keys = self.settings.list::<String>("primaryKey");
        let keys = keys
            .iter()
            .map(|name| Ok(quoted(&self.input_field("primaryKey", name)?.name)))
            .collect::<Checked<Vec<_>>>()?;
        clauses.extend((!keys.is_empty()).then(|| format!(" {}", (dialect.upsert)(&keys, &columns))));
        Ok(clauses.iter().map(|clause| string(clause)).collect::<Vec<_>>().join(" +\n  "))
    }
}

impl Dialect {
    fn parameter(&self, field: &Field) -> String {
        let value = format!("in.{}", field.java);
        match (field.ty, field.not_null) {
            (Type::Timestamp, true) => self.timestamp.replace('$', &value),
            (Type::Timestamp, false) => {
                format!("{value} != null ? {} : null", self.timestamp.replace('$', &value))
            }
            _ => value,
        }
    }
}
