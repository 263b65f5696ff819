//! Tests that run the library and the binary as users do.

mod common;
mod odds;
mod outputs;
mod reference;
