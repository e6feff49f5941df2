//! `opid capture`

mod jvm;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use flink_opid::{ImportOptions, Job};
use serde_json::json;

use crate::output::{self, GOOD, Plain, Status};
use jvm::Flink;

/// The Java side. Users can also put it beside their own tests.
const SOURCE: &str = include_str!("Capture.java");

#[derive(clap::Args)]
pub struct Args {
    /// The job's jar, or a PyFlink script. It is run until it submits a job, which goes to no cluster
    #[arg(required_unless_present = "java_source")]
    jar: Option<PathBuf>,
    /// The class with the main method, if not the one in the jar's manifest
    #[arg(short, long)]
    class: Option<String>,
    /// The Flink distribution that runs the job: the folder that holds lib/
    #[arg(long, env = "FLINK_HOME", value_name = "FOLDER")]
    flink_home: Option<PathBuf>,
    /// The default parallelism, as for `flink run`. It can change chaining, and with that IDs
    #[arg(short, long, value_parser = clap::value_parser!(i32).range(1..))]
    parallelism: Option<i32>,
    /// A Flink setting, over those in the distribution's conf/
    #[arg(short = 'D', value_name = "KEY=VALUE", value_parser = setting)]
    settings: Vec<(String, String)>,
    /// A further jar or folder of classes that the job needs
    #[arg(short = 'C', long = "classpath", value_name = "PATH")]
    class_path: Vec<PathBuf>,
    /// Write the job document to this file, instead of standard output
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print the Java class that captures a job from a unit test
    #[arg(long, conflicts_with = "jar")]
    java_source: bool,
    /// The program's arguments
    #[arg(last = true, value_name = "ARGS")]
    arguments: Vec<String>,
}

fn setting(text: &str) -> Result<(String, String)> {
    let (key, value) = text.split_once('=').context("write it as KEY=VALUE")?;
    Ok((key.into(), value.into()))
}

pub fn run(args: &Args) -> Result<Status> {
    let text = match &args.jar {
        Some(jar) => serde_json::to_string_pretty(&capture(jar, args)?)? + "\n",
        None => SOURCE.into(),
    };
    match &args.out {
        Some(out) => std::fs::write(out, text).with_context(|| format!("cannot write {}", out.display()))?,
        None => output::print_text(&text)?,
    }
    Ok(Status::Fine)
}

fn capture(jar: &Path, args: &Args) -> Result<Job> {
    for path in args.class_path.iter().map(PathBuf::as_path).chain([jar]) {
        ensure!(path.exists(), "there is no file {}", path.display());
    }
    let home = args.flink_home.as_deref();
    let flink =
        Flink::at(home.context("name the Flink that runs the job, with --flink-home or FLINK_HOME")?)?;
    let mut settings = args.settings.clone();
    settings.extend(args.parallelism.map(|value| ("parallelism.default".into(), value.to_string())));
    let (mut jar, mut class, mut arguments) = (jar.to_owned(), args.class.as_deref(), args.arguments.clone());
    if jar.extension().is_some_and(|extension| extension == "py") {
        // As `flink run --python` does it.
        arguments.splice(..0, ["--python".into(), jar.to_string_lossy().into()]);
        (jar, class) = (flink.python_jar()?, Some("org.apache.flink.client.python.PythonDriver"));
    }
    let request = json!({
        "jar": jar.to_string_lossy(),
        "class": class,
        "arguments": arguments,
        "classPath": args.class_path.iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>(),
        "confDir": flink.conf_dir().as_ref().map(|path| path.to_string_lossy()),
        "settings": settings,
    });
    let job = flink_opid::import(&flink.capture(SOURCE, &request)?, &ImportOptions::default())?;

    let (name, operators) = (Plain(job.name.as_deref().unwrap_or_default()), job.nodes.len());
    let (release, parallelism) = (job.release(), job.parallelism.unwrap_or(1));
    anstream::eprintln!(
        "{GOOD}captured{GOOD:#} `{name}` on Flink {release} at parallelism {parallelism}: \
         all {operators} operator IDs agree with Flink's"
    );
    Ok(job)
}
