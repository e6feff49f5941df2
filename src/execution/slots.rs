//! The physical graph. A slot holds at most one subtask of each vertex of one slot sharing group.

use std::num::NonZeroU32;

use rustc_hash::FxHashMap;
use serde::Serialize;
use tsify::Tsify;

use super::ExecutionVertex;

/// Vertices whose subtasks may share slots.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SlotSharingGroup<'a> {
    /// Its name.
    pub name: &'a str,
    /// The slots that it needs: the highest parallelism among its vertices.
    pub slot_count: u32,
    /// Its vertices.
    pub vertices: Vec<usize>,
}

/// A slot, and what could run in it.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Slot {
    /// Its number among all the job's slots, from 0.
    pub index: u32,
    /// The number of its TaskManager, from 0.
    pub task_manager: u32,
    /// The index of its slot sharing group.
    pub group: usize,
    /// The slot holds the subtask with this index of each of `vertices`.
    pub subtask: u32,
    /// The vertices that have a subtask here.
    pub vertices: Vec<usize>,
}

pub(super) fn groups<'a>(vertices: &[ExecutionVertex<'a>]) -> Vec<SlotSharingGroup<'a>> {
    let mut groups = Vec::new();
    let mut by_name: FxHashMap<&str, usize> = FxHashMap::default();
    for (index, vertex) in vertices.iter().enumerate() {
        let name = vertex.slot_sharing_group;
        let group = *by_name.entry(name).or_insert(groups.len());
        if group == groups.len() {
            groups.push(SlotSharingGroup { name, slot_count: 0, vertices: Vec::new() });
        }
        let group = &mut groups[group];
        group.slot_count = group.slot_count.max(vertex.parallelism);
        group.vertices.push(index);
    }
    groups
}

/// Puts the nth subtask of every vertex into the nth slot of its group, and fills one TaskManager after another.
pub(super) fn place(
    vertices: &[ExecutionVertex],
    groups: &[SlotSharingGroup],
    slots_per_task_manager: NonZeroU32,
) -> Vec<Slot> {
    let mut slots: Vec<Slot> = Vec::new();
    let mut first_index = 0;
    for (group, SlotSharingGroup { slot_count, vertices: members, .. }) in groups.iter().enumerate() {
        let first = slots.len();
        for &vertex in members {
            for subtask in vertices[vertex].subtasks.iter().map(|subtask| subtask.index) {
                if first + subtask as usize == slots.len() {
                    let index = first_index + subtask;
                    let task_manager = index / slots_per_task_manager;
                    slots.push(Slot { index, task_manager, group, subtask, vertices: Vec::new() });
                }
                slots[first + subtask as usize].vertices.push(vertex);
            }
        }
        first_index += slot_count;
    }
    slots
}
