//! Knight.
