//! `opid assemble`

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use flink_opid::assemble::ProjectFile;
use flink_opid::{OperatorId, words};
use serde_json::json;

use crate::input::{self, Facts};
use crate::output::{self, DIM, Output, Plain, Status};

/// Records the hash of each file that was written, which tells it from one that was edited since.
const MANIFEST: &str = ".opid-files.json";

#[derive(clap::Args)]
pub struct Args {
    /// A job document that is drawn from the catalogue; - is standard input
    job: PathBuf,
    /// The project's folder. Only files that were assembled, and not edited since, are replaced
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    #[command(flatten)]
    facts: Facts,
}

pub fn run(args: &Args, output: Output) -> Result<Status> {
    let mut assembly = flink_opid::assemble(&input::job(&args.job, &[], &args.facts.options())?);
    // The project's own copy of the document may be the very one that is being edited.
    let is_input = |file: &ProjectFile| {
        args.out
            .join(&file.path)
            .canonicalize()
            .is_ok_and(|path| args.job.canonicalize().is_ok_and(|job| job == path))
    };
    let spared = assembly.files.extract_if(.., |file| is_input(file)).next().map(|file| file.path);
    if assembly.diagnostics.is_empty() {
        write(&args.out, &assembly.files, spared.as_deref())?;
    }
    let paths: Vec<&String> = assembly.files.iter().map(|file| &file.path).collect();
    output.print(&json!({ "files": paths, "diagnostics": assembly.diagnostics }), |out| {
        paths
            .iter()
            .try_for_each(|path| writeln!(out, "{}", Plain(&args.out.join(path).to_string_lossy())))?;
        if paths.is_empty() {
            writeln!(out, "Nothing was written.")?;
        } else {
            writeln!(out, "\n{DIM}README.md says how to run it.{DIM:#}")?;
        }
        output::diagnostics(out, &assembly.diagnostics)
    })?;
    Ok(if assembly.diagnostics.is_empty() { Status::Fine } else { Status::Faulty })
}

fn hash(text: &str) -> OperatorId {
    OperatorId::of_uid(text)
}

/// Writes nothing unless it can write all.
fn write(folder: &Path, files: &[ProjectFile], spared: Option<&str>) -> Result<()> {
    let manifest = folder.join(MANIFEST);
    let earlier: BTreeMap<String, OperatorId> = match fs::read(&manifest) {
        Err(error) if error.kind() == ErrorKind::NotFound => BTreeMap::new(),
        read => read
            .map_err(anyhow::Error::from)
            .and_then(|json| Ok(serde_json::from_slice(&json)?))
            .with_context(|| format!("cannot read {}", manifest.display()))?,
    };
    let holds = |path: &str, wanted: Option<OperatorId>| {
        let is_inside = Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
        is_inside
            && !folder.join(path).is_symlink()
            && fs::read_to_string(folder.join(path)).is_ok_and(|text| Some(hash(&text)) == wanted)
    };
    let is_ours = |path: &str| holds(path, earlier.get(path).copied());
    let is_free = |file: &&ProjectFile| {
        folder.join(&file.path).symlink_metadata().is_err()
            || is_ours(&file.path)
            || holds(&file.path, Some(hash(&file.text)))
    };
    let taken: Vec<&String> = files.iter().filter(|file| !is_free(file)).map(|file| &file.path).collect();
    ensure!(
        taken.is_empty(),
        "nothing was written, since it would replace what is not as it was assembled in {}: {}; move that away, or choose another folder",
        folder.display(),
        words::list(&taken)
    );

    let written: BTreeMap<&str, OperatorId> =
        files.iter().map(|file| (&*file.path, hash(&file.text))).collect();
    for stale in earlier
        .keys()
        .filter(|&path| !written.contains_key(&**path) && Some(&**path) != spared && is_ours(path))
    {
        fs::remove_file(folder.join(stale)).with_context(|| format!("cannot remove {stale}"))?;
    }
    let listing = serde_json::to_string_pretty(&written)? + "\n";
    for (path, text) in
        files.iter().map(|file| (folder.join(&file.path), &file.text)).chain([(manifest, &listing)])
    {
        let saved = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, text));
        saved.with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}
