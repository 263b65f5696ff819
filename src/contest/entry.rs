//! Who enters an event.

use crate::game::KnightId;
use crate::{Error, Result};

/// What each knight brings to an event, or nothing if he stays out. All faults are told at once.
pub fn enter<K, T>(knights: &[K], entry: impl Fn(&K) -> Option<Result<T>>) -> Result<Vec<Option<T>>> {
    let mut faults = Vec::new();
    let entries =
        knights.iter().map(|knight| entry(knight)?.map_err(|fault| faults.push(fault.to_string())).ok());
    let entries = entries.collect();
    Error::unless_empty(faults).map(|()| entries)
}

/// Those who enter, in the roster's order.
pub fn entrants<T>(entries: &[Option<T>]) -> Vec<KnightId> {
    (0..).zip(entries).filter(|(_, entry)| entry.is_some()).map(|(knight, _)| knight).collect()
}
