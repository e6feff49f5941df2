//! Reading `_metadata` files, and naming their entries.

use std::fs;

use flink_opid::savepoint::{Source, label, read};
use flink_opid::{Error, OperatorId};

use crate::support::{assert_says, cases, data, json_file, savepoint, upgrade};

fn bytes(case: &str) -> Vec<u8> {
    fs::read(data("savepoints").join(case).join("_metadata")).unwrap()
}

#[test]
fn every_file_reads_as_flinks_loader_reads_it() {
    for case in cases("savepoints", "_metadata") {
        let (ours, truth) =
            (serde_json::to_value(savepoint(&case)).unwrap(), json_file(case.join("expected.json")));
        assert_eq!(
            [&ours["metadataVersion"], &ours["checkpointId"]],
            [&truth["metadataVersion"], &truth["checkpointId"]]
        );
        let [ours, truth] = [&ours, &truth].map(|savepoint| savepoint["operators"].as_array().unwrap());
        assert_eq!(ours.len(), truth.len(), "{case:?}");
        for (ours, truth) in ours.iter().zip(truth) {
            truth
                .as_object()
                .unwrap()
                .iter()
                .for_each(|(field, value)| assert_eq!(&ours[field], value, "{case:?} {field}"));
        }
    }
}

#[test]
fn the_kind_of_snapshot_is_that_which_was_asked_for() {
    let kind = |case: &str| savepoint(&data("savepoints").join(case)).snapshot_type;
    assert_eq!(kind("1.19.3-stop").unwrap(), "Suspend Savepoint");
    assert_eq!(kind("1.20.5-drain").unwrap(), "Terminate Savepoint");
    assert_eq!(kind("2.3.0-unaligned").unwrap(), "Checkpoint");
    assert_eq!(kind("1.14.6-checkpoint"), None);
}

#[test]
fn keyed_state_is_named_only_where_the_file_holds_its_header() {
    let names = |case: &str| {
        let entries = savepoint(&data("savepoints").join(case)).operators;
        entries
            .into_iter()
            .find(|entry| entry.id == OperatorId::of_uid("customer-totals"))
            .unwrap()
            .keyed_state_names
    };
    assert!(names("1.19.3-stop").unwrap().contains(&"customer-profile".into()));
    assert_eq!(names("1.20.5-canonical-rocksdb-files"), None);
}

#[test]
fn inline_state_is_not_fetched() {
    struct Counting<'a>(&'a [u8], usize);

    impl Source for Counting<'_> {
        fn length(&self) -> u64 {
            self.0.length()
        }

        fn fill(&mut self, offset: u64, buffer: &mut [u8]) -> bool {
            self.1 += buffer.len();
            self.0.fill(offset, buffer)
        }
    }

    // Version 3, with one operator whose coordinator has a megabyte of state.
    let head = b"\x49\x60\x67\x2d\0\0\0\x03\0\0\0\0\0\0\0\x01\0\0\0\0\0\0\0\x01";
    let file =
        [head, &[7; 16][..], b"\0\0\0\x01\0\0\0\x80\x01\0\0\0\x10\0\0", &[0; 1 << 20], &[0; 4]].concat();
    let mut source = Counting(&file, 0);
    assert_eq!(read(&mut source).unwrap().operators[0].state_bytes, 1 << 20);
    assert!(source.1 < 1 << 12, "{} bytes were fetched", source.1);
}

#[test]
fn a_file_cut_off_anywhere_is_refused_with_an_offset_inside_it() {
    for file in ["1.20.5-file-merging-unaligned", "2.3.0-checkpoint-files"].map(bytes) {
        for length in 0..file.len() {
            let error = read(&mut &file[..length]).unwrap_err();
            assert!(
                matches!(error, Error::Metadata { offset, .. } if offset <= length as u64),
                "{length}: {error}"
            );
        }
    }
}

#[test]
fn a_damaged_file_is_read_or_refused() {
    let (mut rng, mut refused) = (fastrand::Rng::with_seed(1), 0);
    for case in cases("savepoints", "_metadata") {
        let file = fs::read(case.join("_metadata")).unwrap();
        for _ in 0..100 {
            let mut file = file.clone();
            let at = rng.usize(..file.len() - 4);
            file[at..at + 4].copy_from_slice(
                &rng.choice([i32::MAX, i32::MIN, -1, 0, 0x0E0E_0E0E]).unwrap().to_be_bytes(),
            );
            refused += usize::from(read(&mut file.as_slice()).is_err());
        }
    }
    assert!(refused > 100);
}

#[test]
fn the_wrong_file_and_an_unknown_version_are_named() {
    let mut file = bytes("1.17.2-stateless");
    assert_says(read(&mut &file[100..]).unwrap_err(), "take the file named _metadata");
    file[7] = 7;
    assert_says(
        read(&mut file.as_slice()).unwrap_err(),
        "has version 7, from a Flink after 2.3: expected 3 to 6 (at offset 4)",
    );
}

#[test]
fn a_job_names_every_entry_of_its_savepoint() {
    for case in cases("upgrades", "_metadata") {
        let (_, options) = upgrade(&case);
        let mut savepoint = options.savepoint.unwrap();
        label(&mut savepoint, options.before.as_ref(), &[]);
        assert!(
            savepoint
                .operators
                .iter()
                .all(|entry| entry.name.is_some() && entry.node.is_some() && !entry.name_is_assumed),
            "{case:?}"
        );
    }
}

#[test]
fn a_list_of_uids_names_derived_uids_and_neighbours() {
    let mut savepoint = savepoint(&data("savepoints/1.20.5-file-sink"));
    label(&mut savepoint, None, &["files".into(), "lines-source".into()]);
    let committer = savepoint
        .operators
        .iter()
        .find(|entry| entry.operator_state_names == ["streaming_committer_raw_states"]);
    assert_eq!(committer.unwrap().uid.as_deref(), Some("Sink Committer: files"));
    let described: Vec<_> =
        savepoint.operators.iter().filter_map(|entry| entry.description.as_deref()).collect();
    assert_eq!(described, ["the second operator, behind `lines-source`, with no chained output"]);
}
