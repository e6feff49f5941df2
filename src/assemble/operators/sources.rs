//! The generator, the file source, and what all sources share.

use super::{Built, Site};
use crate::assemble::expression::Scope;
use crate::assemble::settings::invalid;
use crate::assemble::source::{call, chain};
use crate::assemble::{Checked, Field, Problem, Schema, Type};
use crate::diagnostic::Code;
use crate::java::string;

impl Site<'_> {
    pub(super) fn generator(&self) -> Checked<Built> {
        let (fields, values): (Vec<Field>, Vec<String>) = self.columns(Scope::Counter)?.into_iter().unzip();
        let count =
            self.settings.number("count").map_or("Long.MAX_VALUE".into(), |count| format!("{count}L"));
        let rate = self.settings.number("rate").map(|rate| format!("RateLimiterStrategy.perSecond({rate}L)"));
        let arguments: Vec<String> = [format!("n -> {}", self.new_record(&values)), count]
            .into_iter()
            .chain(rate)
            .chain([self.information()])
            .collect();
        self.source("DataGeneratorSource", &call("new DataGeneratorSource<>", &arguments), fields, "columns")
    }

    pub(super) fn file_source(&self) -> Checked<Built> {
        let format = match (self.settings.text("format"), self.settings.flag("noHeader")) {
            ("json", true) => return invalid("noHeader", "only CSV has a header"),
            ("json", false) => "JSON",
            (_, false) => "CSV_WITH_HEADER",
            (_, true) => "CSV",
        };
        let arguments = [format!("Format.{format}.files({}.class)", self.class), self.path()?];
        let watch =
            self.settings.duration("watchEvery")?.map(|interval| format!(".monitorContinuously({interval})"));
        let calls: Vec<String> = [call(".forRecordStreamFormat", &arguments)]
            .into_iter()
            .chain(watch)
            .chain([".build()".into()])
            .collect();
        self.source("FileSource", &chain("FileSource", &calls), self.declared_fields(), "fields")
    }

    pub(super) fn path(&self) -> Checked<String> {
        let path = self.settings.text("path");
        super::sinks::refuse_password_in(path, "path")?;
        Ok(format!("new Path({})", string(path)))
    }

    /// The setting `fields`. A record without its event time is as unusable as one without any other required field.
    pub(super) fn declared_fields(&self) -> Vec<Field> {
        let mut fields: Vec<Field> = self.settings.list("fields");
        fields
            .iter_mut()
            .for_each(|field| field.not_null |= Some(&*field.name) == self.settings.optional("eventTime"));
        fields
    }

    pub(super) fn source(
        &self,
        ty: &str,
        source: &str,
        fields: Vec<Field>,
        fields_setting: &'static str,
    ) -> Checked<Built> {
        let has_time = self.settings.optional("eventTime").is_some();
        let output = Schema::new(fields, has_time).map_err(|problem| problem.of_setting(fields_setting))?;
        let (name, factory) = self.factory("Source", &format!("{ty}<{}>", self.class), source);
        let arguments = [name, self.watermarks(&output)?, string(self.node.label())];
        Ok(Built {
            output: Some(output),
            receiver: Some("env".into()),
            calls: vec![call(".fromSource", &arguments)],
            factory: Some(factory),
            ..Built::default()
        })
    }

    fn watermarks(&self, output: &Schema) -> Checked<String> {
        let Some(name) = self.settings.optional("eventTime") else {
            return match ["maxDelay", "idleAfter"]
                .into_iter()
                .find(|setting| self.settings.optional(setting).is_some())
            {
                Some(setting) => invalid(setting, "it needs `eventTime`"),
                None => Ok("WatermarkStrategy.noWatermarks()".into()),
            };
        };
        let time = match output.field(name).map_err(|problem| problem.of_setting("eventTime"))? {
            Field { ty: Type::Timestamp, not_null: true, java, .. } => java,
            _ => {
                return Err(Problem::new(
                    Code::TypeMismatch,
                    format!("`{name}` must be a TIMESTAMP that cannot be null"),
                )
                .of_setting("eventTime"));
            }
        };
        let strategy = match self.settings.signed_duration("maxDelay").filter(|delay| delay.millis() != 0) {
            Some(delay) if delay.millis() < 0 => return invalid("maxDelay", "it cannot be negative"),
            Some(delay) => format!("forBoundedOutOfOrderness({})", delay.java()),
            None => "forMonotonousTimestamps()".into(),
        };
        let mut calls = vec![format!(".withTimestampAssigner((in, timestamp) -> in.{time}.toEpochMilli())")];
        calls.extend(self.settings.duration("idleAfter")?.map(|idle| format!(".withIdleness({idle})")));
        Ok(chain(&format!("WatermarkStrategy.<{}>{strategy}", self.class), &calls))
    }
}
