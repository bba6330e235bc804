//! The size of the next batch.
//!
//! An item may take under a microsecond or over a minute. Batches start with one item, so that a
//! few slow ones spread over the threads, and grow while they stay quick.

use std::time::Duration;

/// A batch of this size keeps the vector lanes full, and still stays in cache.
const LARGEST: usize = 1024;
const QUICK: Duration = Duration::from_millis(20);
const SLOW: Duration = Duration::from_millis(200);

pub(super) struct Pace(usize);

impl Default for Pace {
    fn default() -> Pace {
        Pace(1)
    }
}

impl Pace {
    pub fn size(&self) -> usize {
        self.0
    }

    pub fn adjust(&mut self, last_batch: Duration) {
        if last_batch < QUICK {
            self.0 = LARGEST.min(2 * self.0);
        } else if last_batch > SLOW {
            self.0 = self.0.div_ceil(4);
        }
    }
}
