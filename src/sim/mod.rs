//! Playing a contest many times: seeds, threads, vector kernels, tallies and sweeps.

pub mod table;
