//! The coverage points that have been reached in one driver, summed over all its workers.

use std::collections::HashSet;
use std::path::PathBuf;

use crate::driver::Point;

#[derive(Default)]
pub struct Coverage {
    pub(super) known: HashSet<Point>,
    /// How many of the known points a trivial kernel reaches.
    pub(super) startup_count: usize,
    /// The points that cases have newly reached since the last call to [`Coverage::take_unsaved`].
    unsaved: Vec<Point>,
    pub(super) libraries: Vec<PathBuf>,
    /// The reason why coverage cannot be measured, if it cannot.
    pub unavailable: Option<String>,
}

impl Coverage {
    pub fn count(&self) -> Option<u64> {
        self.unavailable.is_none().then(|| (self.known.len() - self.startup_count) as u64)
    }

    pub fn restore(&mut self, points: impl IntoIterator<Item = Point>) {
        self.known.extend(points);
    }

    pub fn take_unsaved(&mut self) -> Vec<Point> {
        std::mem::take(&mut self.unsaved)
    }

    /// Records `points`, and returns those that are new.
    pub(super) fn record(&mut self, mut points: Vec<Point>) -> Vec<Point> {
        points.retain(|&point| self.known.insert(point));
        self.unsaved.extend(&points);
        points
    }
}
