//! The size of the next batch.
//!
//! An item may take under a microsecond or over a minute. Batches start with one item, so that a
//! few slow ones spread over the threads, and grow while they stay quick.

use std::time::Duration;

/// A batch of this many records stays in cache.
pub const LARGEST: usize = 1024;
/// Bare grids are smaller, and it takes this many until the idle lanes at a batch's end cost next to nothing.
pub const LARGEST_PLAIN: usize = 8192;
const QUICK: Duration = Duration::from_millis(20);
const SLOW: Duration = Duration::from_millis(200);

pub(super) struct Pace {
    size: usize,
    largest: usize,
}

impl Pace {
    pub fn up_to(largest: usize) -> Pace {
        Pace { size: 1, largest }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn adjust(&mut self, last_batch: Duration) {
        if last_batch < QUICK {
            self.size = self.largest.min(2 * self.size);
        } else if last_batch > SLOW {
            self.size = self.size.min(LARGEST).div_ceil(4);
        }
    }
}
