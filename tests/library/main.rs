//! The library against real Flink's answers, and against seeded random jobs.

mod capture;
mod diagnostics;
mod document;
mod evidence;
mod imports;
mod random;
mod redraw;
mod repair;
mod reports;
mod savepoints;
mod support;
mod upgrades;
mod which;
