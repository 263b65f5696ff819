//! Tests that run the library and the binary as users do.

mod balance;
mod cases;
#[cfg(feature = "charts")]
mod charts;
mod circles;
mod commands;
mod common;
mod evening;
mod folder;
mod layers;
mod library;
#[cfg(feature = "pdf")]
mod manual;
mod newcomer;
mod odds;
mod outputs;
#[cfg(feature = "pdf")]
mod pdf;
mod pocket;
mod promises;
mod reference;
#[cfg(feature = "pdf")]
mod report;
mod rosters;
mod strategy;
