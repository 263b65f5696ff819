//! Recent answers, so that pages which ask the same thing share the work.

use std::any::Any;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError};

use indexmap::IndexMap;

use crate::Result;

/// Enough for every page at every pass, for the present state and a few before it.
const KEPT: usize = 48;

type Slot = Mutex<Option<Arc<dyn Any + Send + Sync>>>;

/// Holds answers of any type, and forgets the one that was asked for longest ago.
#[derive(Default)]
pub struct Cache(Mutex<IndexMap<u64, Arc<Slot>>>);

impl Cache {
    /// The answer, if it is ready now.
    pub fn peek<T: Any + Send + Sync>(&self, key: impl Hash) -> Option<Arc<T>> {
        let slot = self.0.lock().unwrap_or_else(PoisonError::into_inner).get(&digest::<T>(key))?.clone();
        slot.try_lock().ok()?.clone()?.downcast().ok()
    }

    /// The answer, from `work` unless it is known. Whoever asks in the meantime waits for that work, and takes it
    /// over if it fails or is cancelled.
    pub fn get<T: Any + Send + Sync>(
        &self,
        key: impl Hash,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<Arc<T>> {
        let slot = self.slot(digest::<T>(key));
        let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = slot.clone().and_then(|known| known.downcast().ok()) {
            return Ok(known);
        }
        let answer = Arc::new(work()?);
        *slot = Some(answer.clone());
        Ok(answer)
    }

    fn slot(&self, key: u64) -> Arc<Slot> {
        let mut slots = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let slot = slots.shift_remove(&key).unwrap_or_default();
        slots.insert(key, slot.clone());
        if slots.len() > KEPT {
            slots.shift_remove_index(0);
        }
        slot
    }
}

fn digest<T: Any>(key: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    (std::any::TypeId::of::<T>(), key).hash(&mut hasher);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Error;

    #[test]
    fn work_is_done_once_unless_it_was_cancelled() {
        let cache = Cache::default();
        assert_eq!(cache.get::<u8>("odds", || Err(Error::Interrupted)), Err(Error::Interrupted));
        assert_eq!(cache.peek::<u8>("odds"), None);
        assert_eq!([1_u8, 2].map(|answer| *cache.get("odds", || Ok(answer)).unwrap()), [1, 1]);
        assert_eq!(cache.peek::<u16>("odds"), None);
    }

    #[test]
    fn the_answer_that_was_asked_for_longest_ago_is_forgotten() {
        let cache = Cache::default();
        for key in (0..KEPT).chain([0, KEPT]) {
            cache.get(key, || Ok(key)).unwrap();
        }
        assert_eq!([0_usize, 1, 2].map(|key| cache.peek::<usize>(key).is_some()), [true, false, true]);
    }
}
