//! Compiles and runs the Java side against the user's own Flink.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use anyhow::{Context, Result, ensure};

/// The packages of `java.base` that Flink's start scripts open to its serializers and its closure cleaner.
const OPENED: [&str; 11] = [
    "lang",
    "lang.reflect",
    "io",
    "net",
    "nio",
    "text",
    "time",
    "util",
    "util.concurrent",
    "util.concurrent.atomic",
    "util.concurrent.locks",
];

/// A Flink distribution.
pub struct Flink<'a> {
    home: &'a Path,
    jars: Vec<PathBuf>,
}

impl<'a> Flink<'a> {
    pub fn at(home: &'a Path) -> Result<Self> {
        let is_dist = |jar: &PathBuf| is_named(jar, "flink-dist");
        let mut jars = jars_below(&home.join("lib")).unwrap_or_default();
        ensure!(
            jars.iter().any(is_dist),
            "{} is no Flink distribution: it has no lib/flink-dist*.jar",
            home.display()
        );
        // The order of Flink's start scripts, in which any other jar can override flink-dist.
        jars.sort_by_cached_key(|jar| (is_dist(jar), jar.clone()));
        Ok(Self { home, jars })
    }

    /// The folder of the cluster's configuration, if there is any.
    pub fn conf_dir(&self) -> Option<PathBuf> {
        let has_file =
            |dir: &PathBuf| ["config.yaml", "flink-conf.yaml"].iter().any(|name| dir.join(name).exists());
        env::var_os("FLINK_CONF_DIR").map(PathBuf::from).or(Some(self.home.join("conf")).filter(has_file))
    }

    /// The jar that runs PyFlink scripts.
    pub fn python_jar(&self) -> Result<PathBuf> {
        let opt = self.folder("FLINK_OPT_DIR", "opt");
        let found =
            jars_below(&opt).unwrap_or_default().into_iter().find(|jar| is_named(jar, "flink-python"));
        found.with_context(|| format!("a script needs flink-python*.jar, which is not in {}", opt.display()))
    }

    /// One of the distribution's folders, unless `variable` names another.
    fn folder(&self, variable: &str, name: &str) -> PathBuf {
        env::var_os(variable).map_or_else(|| self.home.join(name), PathBuf::from)
    }

    /// Runs `source` on the request, and returns what it captured.
    pub fn capture(&self, source: &str, request: &serde_json::Value) -> Result<String> {
        let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
        let folder = scratch.path();
        fs::write(folder.join("Capture.java"), source)?;
        fs::write(folder.join("request.json"), request.to_string())?;
        let mut class_path = self.jars.clone();
        class_path.push(folder.into());
        class_path.extend(env::var_os("HADOOP_CLASSPATH").iter().flat_map(env::split_paths));
        let class_path = env::join_paths(class_path)?;

        let mut javac = jdk_tool("javac");
        javac.args(["-proc:none", "-nowarn", "-cp"]).arg(&class_path).arg("-d").arg(folder);
        ensure!(
            succeeds(javac.arg(folder.join("Capture.java")))?,
            "the capture class does not compile against {}; it needs Flink 1.13 or later, and a JDK that this Flink runs on",
            self.home.display()
        );

        // The JVM is halted, so it cannot clear up the files that Flink unpacks.
        let mut temporary = OsString::from("-Djava.io.tmpdir=");
        temporary.push(folder);
        let mut java = jdk_tool("java");
        // Java 8 has no --add-opens. Flink recurses along a chain.
        java.args(["-XX:+IgnoreUnrecognizedVMOptions", "-XX:TieredStopAtLevel=1", "-Xss64m"]).arg(temporary);
        java.args(OPENED.map(|package| format!("--add-opens=java.base/java.{package}=ALL-UNNAMED")));
        java.env("FLINK_PLUGINS_DIR", self.folder("FLINK_PLUGINS_DIR", "plugins"));
        java.env("FLINK_OPT_DIR", self.folder("FLINK_OPT_DIR", "opt"));
        ensure!(
            succeeds(java.arg("-cp").arg(class_path).arg("opid.Capture").arg(folder))?,
            "the program failed before its job could be captured; its message is above"
        );
        fs::read_to_string(folder.join("capture.json"))
            .ok()
            .context("the program ended without submitting a job; check --class, and the arguments after --")
    }
}

fn is_named(jar: &Path, prefix: &str) -> bool {
    jar.file_name().is_some_and(|name| name.to_string_lossy().starts_with(prefix))
}

fn jars_below(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut jars = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            jars.extend(jars_below(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "jar") {
            jars.push(path);
        }
    }
    Ok(jars)
}

fn jdk_tool(name: &str) -> Command {
    let home = env::var_os("JAVA_HOME").filter(|home| !home.is_empty());
    Command::new(home.map_or(name.into(), |home| Path::new(&home).join("bin").join(name)))
}

/// What the tool prints goes to standard error, as standard output is for the job document.
fn succeeds(tool: &mut Command) -> Result<bool> {
    let status = tool.stdout(io::stderr()).status().with_context(|| {
        format!("cannot run {}; capturing needs a JDK, on PATH or in JAVA_HOME", tool.get_program().display())
    })?;
    Ok(status.success())
}
