//! A repair as Java.

use std::fmt::Write;

use super::Setting;
use crate::OperatorId;
use crate::java::{sink_uid_hashes, string};
use crate::job::Node;

/// The call that gives a program the setting that `node` has now, or a comment that says which call to delete.
pub fn call(setting: Setting, node: &Node) -> String {
    match setting {
        Setting::Uid => format!(".uid({})", string(node.uid.as_deref().unwrap_or_default())),
        Setting::UidHash if node.kind.is_sink_to() => "// delete .setWriterUidHash(...)".into(),
        Setting::UidHash => "// delete .setUidHash(...)".into(),
        Setting::CommitterUidHash if node.committer_uid_hash.is_some() => {
            format!(".sinkTo(sink, {})", sink_uid_hashes(node))
        }
        Setting::CommitterUidHash => "// delete .setCommitterUidHash(...)".into(),
        // A sink has neither call in every release, but its transformation has.
        Setting::MaxParallelism if node.kind.is_sink() => {
            format!(".getTransformation().setMaxParallelism({})", node.max_parallelism.unwrap_or_default())
        }
        Setting::MaxParallelism => {
            format!(".setMaxParallelism({})", node.max_parallelism.unwrap_or_default())
        }
        Setting::Chain if node.kind.is_sink() => ".disableChaining()".into(),
        Setting::Chain => ".startNewChain()".into(),
    }
}

/// An entry to give another ID, or with None to remove.
pub struct Rekeying<'a> {
    pub name: &'a str,
    pub from: OperatorId,
    pub to: Option<OperatorId>,
    pub may_have_coordinator: bool,
}

/// `OperatorState.copyWithNewIDs`, behind `changeOperatorIdentifier`, leaves out the coordinator's state.
const RESTORE_COORDINATORS: &str = "\
var rewritten = org.apache.flink.state.api.runtime.SavepointLoader.loadSavepointMetadata(newPath);
var original = org.apache.flink.state.api.runtime.SavepointLoader.loadSavepointMetadata(oldPath);
for (var from : original.getOperatorStates()) {
    String id = newIds.get(from.getOperatorID().toString());
    for (var to : rewritten.getOperatorStates()) {
        if (to.getOperatorID().toString().equals(id) && to.getCoordinatorState() == null) {
            to.setCoordinatorState(from.getCoordinatorState());
        }
    }
}
var file = new org.apache.flink.core.fs.Path(newPath, \"_metadata\");
try (var out = file.getFileSystem().create(file, org.apache.flink.core.fs.FileSystem.WriteMode.OVERWRITE)) {
    org.apache.flink.runtime.checkpoint.Checkpoints.storeCheckpointMetadata(rewritten, out);
}
";

/// A State Processor API program that writes a copy of a savepoint with these changes.
pub fn state_processor(entries: &[Rekeying]) -> String {
    let identifier = |id| format!("OperatorIdentifier.forUidHash(\"{id}\")");
    let mut code = String::from("SavepointWriter.fromExistingSavepoint(env, oldPath)\n");
    for Rekeying { name, from, to, .. } in entries {
        let call = match to {
            Some(to) => format!(
                "changeOperatorIdentifier(\n        {},\n        {})",
                identifier(from),
                identifier(to)
            ),
            None => format!("removeOperator({})", identifier(from)),
        };
        _ = write!(code, "    // {}\n    .{call}\n", string(name));
    }
    code += "    .write(newPath);\nenv.execute();\n";

    let coordinated = entries.iter().filter(|entry| entry.may_have_coordinator);
    let moves: String = coordinated
        .filter_map(|entry| Some(format!("newIds.put(\"{}\", \"{}\");\n", entry.from, entry.to?)))
        .collect();
    if !moves.is_empty() {
        code += "\n// changeOperatorIdentifier drops coordinator state, and a source would read its input again. Put it back.\n";
        _ = write!(
            code,
            "var newIds = new java.util.HashMap<String, String>();\n{moves}{RESTORE_COORDINATORS}"
        );
    }
    code
}
