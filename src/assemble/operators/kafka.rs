//! The Kafka source and sink.

use super::{Built, Site};
use crate::assemble::Checked;
use crate::assemble::settings::invalid;
use crate::assemble::source::{call, chain};
use crate::java::string;

impl Site<'_> {
    pub(super) fn kafka_source(&self) -> Checked<Built> {
        let mut calls = vec![self.servers()?, self.with_text(".setTopics", "topic")];
        calls.extend(self.settings.optional("group").map(|_| self.with_text(".setGroupId", "group")));
        calls.push(format!(".setStartingOffsets(OffsetsInitializer.{}())", self.settings.text("startAt")));
        calls.extend(
            self.settings.flag("stopAtEnd").then(|| ".setBounded(OffsetsInitializer.latest())".into()),
        );
        calls.push(format!(".setValueOnlyDeserializer(Format.JSON.messages({}.class))", self.class));
        calls.push(property("isolation.level", "read_committed"));
        let secret = self.add_security(&mut calls)?;
        let source = chain(&format!("KafkaSource.<{}>builder()", self.class), &calls);
        Ok(Built { secret, ..self.source("KafkaSource", &source, self.declared_fields(), "fields")? })
    }

    pub(super) fn kafka_sink(&self) -> Checked<Built> {
        let class = &self.input().class;
        let mut serializer = vec![self.with_text(".setTopic", "topic")];
        if let Some(name) = self.settings.optional("key") {
            let key = &self.input_field("key", name)?.java;
            serializer.push(format!(".setKeySerializationSchema(({class} in) -> Format.text(in.{key}))"));
        }
        serializer.extend([
            format!(".setValueSerializationSchema(Format.JSON.messages({class}.class))"),
            ".build()".into(),
        ]);
        let mut calls = vec![
            self.servers()?,
            call(".setRecordSerializer", &[chain(&format!("KafkaRecordSerializationSchema.<{class}>builder()"), &serializer)]),
            ".setDeliveryGuarantee(DeliveryGuarantee.EXACTLY_ONCE)".into(),
            self.with_text(".setTransactionalIdPrefix", "transactionPrefix"),
            "// The most that a broker allows by default. A job that is down for longer loses what it had not committed.".into(),
            property("transaction.timeout.ms", "900000"),
        ];
        let secret = self.add_security(&mut calls)?;
        let transaction_prefix = Some(self.settings.text("transactionPrefix").into());
        Ok(Built {
            transaction_prefix,
            secret,
            ..self.connector_sink("KafkaSink", &chain(&format!("KafkaSink.<{class}>builder()"), &calls))
        })
    }

    fn with_text(&self, method: &str, setting: &str) -> String {
        format!("{method}({})", string(self.settings.text(setting)))
    }

    fn servers(&self) -> Checked<String> {
        super::sinks::refuse_password_in(self.settings.text("servers"), "servers")?;
        Ok(self.with_text(".setBootstrapServers", "servers"))
    }

    /// Ends a builder, and returns the environment variable that it reads.
    fn add_security(&self, calls: &mut Vec<String>) -> Checked<Option<String>> {
        let (security, mechanism, secret) =
            (self.settings.text("security"), self.settings.text("mechanism"), self.secret()?);
        calls.extend((security != "PLAINTEXT").then(|| property("security.protocol", security)));
        match (security.starts_with("SASL"), self.settings.optional("user"), &secret) {
            (true, Some(user), Some(variable)) => {
                let login = call("Secrets.kafkaLogin", &[string(mechanism), string(user), string(variable)]);
                calls.extend([
                    property("sasl.mechanism", mechanism),
                    call(".setProperty", &[string("sasl.jaas.config"), login]),
                ]);
            }
            (false, None, None) => {}
            _ => return invalid("security", "SASL, `user` and `passwordVariable` go together"),
        }
        calls.push(".build()".into());
        Ok(secret)
    }
}

fn property(name: &str, value: &str) -> String {
    format!(".setProperty({}, {})", string(name), string(value))
}
