//! Jobs and savepoints from files and from standard input.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use flink_opid::analysis::Question;
use flink_opid::limits::MOST_BYTES;
use flink_opid::savepoint::{self, Source};
use flink_opid::{ImportOptions, Job, Release, Savepoint, evidence, tables};

/// What the user knows about a job beside its file.
#[derive(clap::Args)]
pub struct Facts {
    /// The Flink release that runs the job, such as 1.20
    #[arg(long, value_name = "RELEASE")]
    flink: Option<Release>,
    /// Answer an assumption, such as legacy:1=yes
    #[arg(long = "answer", value_name = "ID=VALUE", value_parser = answer)]
    answers: Vec<(Question, String)>,
    /// Which job to take from tables that hold several
    #[arg(long, value_name = "ID")]
    job_id: Option<String>,
}

impl Facts {
    pub fn options(&self) -> ImportOptions {
        ImportOptions { flink: self.flink, answers: self.answers.clone(), table_job: self.job_id.clone() }
    }
}

pub fn answer(text: &str) -> Result<(Question, String)> {
    let (id, value) = text.split_once('=').context("write it as ID=VALUE, such as legacy:1=yes")?;
    Ok((id.parse()?, value.into()))
}

/// The content of a file, or of standard input for `-`. Only a savepoint may be above the limit for text.
pub fn bytes(path: &Path) -> Result<Vec<u8>> {
    let unreadable = || format!("cannot read {}", name(path));
    let mut input: Box<dyn Read> = if path == Path::new("-") {
        Box::new(std::io::stdin())
    } else {
        Box::new(File::open(path).with_context(unreadable)?)
    };
    let mut bytes = Vec::new();
    input.by_ref().take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes).with_context(unreadable)?;
    if bytes.len() > MOST_BYTES {
        let limit = MOST_BYTES / 1_000_000;
        ensure!(savepoint::is_metadata(&bytes), "{} is above the limit of {limit} MB for text", name(path));
        input.read_to_end(&mut bytes).with_context(unreadable)?;
    }
    Ok(bytes)
}

/// UTF-8, or what a byte-order mark says.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// The name of an input in a message.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// A job in any importable form, fitted to the evidence.
pub fn job(path: &Path, evidence: &[PathBuf], options: &ImportOptions) -> Result<Job> {
    let Input::Text(text) = read(path)? else {
        bail!("{} is a savepoint, not a job; `opid savepoint PATH --draw` makes a job of it", name(path));
    };
    let mut evidence = evidence.iter().map(|path| Ok((path, read(path)?))).collect::<Result<Vec<_>>>()?;
    let mut job = match flink_opid::import(&text, options) {
        Err(_) if tables::is_tables(&text) => {
            let more = evidence
                .extract_if(.., |(_, input)| matches!(input, Input::Text(text) if tables::is_tables(text)));
            let more =
                more.filter_map(|(_, input)| if let Input::Text(text) = input { Some(text) } else { None });
            let texts: Vec<String> = [text].into_iter().chain(more).collect();
            tables::import(&texts, options.table_job.as_deref())
                .and_then(|mut job| options.apply(&mut job).map(|()| job))
        }
        imported => imported,
    }
    .with_context(|| name(path))?;
    for (path, input) in evidence {
        match input {
            Input::Text(plan) => evidence::fit_to_rest_plan(&mut job, &plan),
            Input::Savepoint(savepoint) => evidence::fit_to_savepoint(&mut job, &savepoint),
        }
        .with_context(|| name(path))?;
    }
    Ok(job)
}

enum Input {
    Text(String),
    Savepoint(Savepoint),
}

fn read(path: &Path) -> Result<Input> {
    if path.is_dir() || path.ends_with(METADATA) {
        return savepoint(path).map(Input::Savepoint);
    }
    let bytes = bytes(path)?;
    if !savepoint::is_metadata(&bytes) {
        return Ok(Input::Text(decode(&bytes)));
    }
    savepoint::read(&mut bytes.as_slice()).map(Input::Savepoint).with_context(|| name(path))
}

const METADATA: &str = "_metadata";

/// A `_metadata` file, or the one in a folder.
pub fn savepoint(path: &Path) -> Result<Savepoint> {
    let file = if path.is_dir() { path.join(METADATA) } else { path.into() };
    if path.is_dir() && !file.exists() {
        bail!(
            "there is no {METADATA} in {}; name the folder of one savepoint-… or chk-… that is complete",
            path.display()
        );
    }
    let savepoint = if file.is_file() {
        let opened = File::open(&file).and_then(|file| Ok(OnDisk { length: file.metadata()?.len(), file }));
        savepoint::read(&mut opened.with_context(|| format!("cannot read {}", file.display()))?)
    } else {
        savepoint::read(&mut bytes(&file)?.as_slice())
    };
    savepoint.with_context(|| name(&file))
}

struct OnDisk {
    file: File,
    length: u64,
}

impl Source for OnDisk {
    fn length(&self) -> u64 {
        self.length
    }

    /// A savepoint can take thousands of small reads, so a seek before each would be much of the time.
    #[cfg(unix)]
    fn fill(&mut self, offset: u64, buffer: &mut [u8]) -> bool {
        std::os::unix::fs::FileExt::read_exact_at(&self.file, buffer, offset).is_ok()
    }

    #[cfg(not(unix))]
    fn fill(&mut self, offset: u64, buffer: &mut [u8]) -> bool {
        use std::io::{Seek, SeekFrom};
        self.file.seek(SeekFrom::Start(offset)).and_then(|_| self.file.read_exact(buffer)).is_ok()
    }
}

/// What can put a name to an operator ID.
#[derive(clap::Args)]
pub struct Names {
    /// The job, as a document or a plan
    #[arg(long)]
    job: Option<PathBuf>,
    /// A REST plan or a savepoint of that job, to prove IDs and settle assumptions
    #[arg(long, value_name = "PATH", requires = "job")]
    evidence: Vec<PathBuf>,
    /// A uid that the job may have; those that Flink derives from it are tried too
    #[arg(long = "uid", value_name = "UID")]
    pub uids: Vec<String>,
    #[command(flatten)]
    facts: Facts,
}

impl Names {
    pub fn job(&self) -> Result<Option<Job>> {
        self.job.as_ref().map(|path| job(path, &self.evidence, &self.facts.options())).transpose()
    }
}
