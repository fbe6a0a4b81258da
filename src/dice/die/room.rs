//! Estimates of memory, and a running total for the dice and jobs that share one limit.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// What a face such as a `Vec` or a `String` is taken to hold.
const BYTES_OWNED_BY_A_FACE: f64 = 250.0;

pub(in crate::dice) fn face_bytes<T>() -> f64 {
    size_of::<T>() as f64 + if std::mem::needs_drop::<T>() { BYTES_OWNED_BY_A_FACE } else { 0.0 }
}

/// What a weight's digits take. Up to 128 bits need no room of their own.
pub(in crate::dice) fn digit_bytes(bits: f64) -> f64 {
    if bits > 128.0 { 16.0 + bits / 8.0 } else { 0.0 }
}

/// A share of a total of bytes, which is given back when it is dropped.
#[derive(Default)]
pub(super) struct Room {
    total: Arc<AtomicU64>,
    own: AtomicU64,
}

impl Room {
    /// Another share of the same total.
    pub fn beside(&self) -> Room {
        Room { total: Arc::clone(&self.total), own: AtomicU64::new(0) }
    }

    pub fn resize(&self, bytes: f64) {
        self.total.fetch_add((bytes as u64).wrapping_sub(self.own.swap(bytes as u64, Relaxed)), Relaxed);
    }

    pub fn taken_by_others(&self) -> f64 {
        (self.total.load(Relaxed) - self.own.load(Relaxed)) as f64
    }
}

impl Drop for Room {
    fn drop(&mut self) {
        self.resize(0.0);
    }
}
