//! Reading the tables that users keep, however they were saved.

pub mod number;
