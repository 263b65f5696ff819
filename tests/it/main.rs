//! Tests that run the library and the binary as users do.

mod balance;
mod common;
mod odds;
mod outputs;
mod reference;
mod rosters;
mod strategy;
