//! Locking.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// The panic that poisoned a lock is passed on by its own thread, so the others need not handle it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
