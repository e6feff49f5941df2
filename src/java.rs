//! Pieces of Java that both a repair and an assembled program are made of.

use std::fmt::Write;

use crate::job::Node;

/// A string literal, which is safe in a line comment too. Beyond ASCII, only the letters of common scripts stay as they are.
pub fn string(text: &str) -> String {
    let mut literal = String::from('"');
    for c in text.chars() {
        // Java reads a Unicode escape before anything else, so a line break or a quote cannot be one.
        _ = match c {
            '"' | '\\' => write!(literal, "\\{c}"),
            '\0'..' ' => write!(literal, "\\{:03o}", u32::from(c)),
            ' '..='~' | 'À'..='ɏ' | 'Ѐ'..='ҁ' | 'ぁ'..='ヿ' | '一'..='鿿' | '가'..='힣' => {
                write!(literal, "{c}")
            }
            _ => c.encode_utf16(&mut [0; 2]).iter().try_for_each(|unit| write!(literal, "\\u{unit:04x}")),
        };
    }
    literal + "\""
}

/// The second argument of `sinkTo` that gives a sink its uid hashes.
pub fn sink_uid_hashes(node: &Node) -> String {
    let set = |call: &str, hash: &Option<String>| {
        hash.as_deref().map_or(String::new(), |hash| format!(".{call}({})", string(hash)))
    };
    let (writer, committer) =
        (set("setWriterUidHash", &node.uid_hash), set("setCommitterUidHash", &node.committer_uid_hash));
    format!("CustomSinkOperatorUidHashes.builder(){writer}{committer}.build()")
}
