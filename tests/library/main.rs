//! The library against real Flink's answers, and against seeded random jobs.

mod assembly;
mod capture;
mod diagnostics;
mod document;
mod evidence;
mod fuzzed;
mod imports;
mod random;
mod redraw;
mod repair;
mod reports;
mod savepoints;
mod support;
mod tables;
mod upgrades;
mod which;
