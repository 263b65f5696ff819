//! Tests that run the library and the binary as users do.

mod common;
mod outputs;
mod reference;
