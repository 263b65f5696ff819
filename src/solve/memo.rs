//! Answers kept so that knights and cells with the same numbers share them.

use std::convert::Infallible;
use std::hash::Hash;
use std::sync::{Arc, PoisonError, RwLock};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::poll;

/// A cache of bounded weight for a pure function. It starts afresh when it is full.
pub struct Memo<K, V> {
    kept: RwLock<(FxHashMap<K, Arc<V>>, usize)>,
    capacity: usize,
    weigh: fn(&V) -> usize,
}

impl<K: Clone + Eq + Hash, V> Memo<K, V> {
    pub const fn new(capacity: usize, weigh: fn(&V) -> usize) -> Self {
        Self { kept: RwLock::new((FxHashMap::with_hasher(FxBuildHasher), 0)), capacity, weigh }
    }

    pub fn get(&self, key: &K, work: impl FnOnce() -> V) -> Arc<V> {
        let Ok(answer) = self.try_get::<Infallible>(key, || Ok(work()));
        answer
    }

    pub fn try_get<E>(&self, key: &K, work: impl FnOnce() -> Result<V, E>) -> Result<Arc<V>, E> {
        if let Some(answer) = self.kept.read().unwrap_or_else(PoisonError::into_inner).0.get(key) {
            return Ok(Arc::clone(answer));
        }
        poll();
        // No lock is held meanwhile, so at worst two threads do the same work.
        let answer = Arc::new(work()?);
        let (answers, weight) = &mut *self.kept.write().unwrap_or_else(PoisonError::into_inner);
        if *weight > self.capacity {
            answers.clear();
            *weight = 0;
        }
        *weight += (self.weigh)(&answer);
        answers.insert(key.clone(), Arc::clone(&answer));
        Ok(answer)
    }
}
