//! What of each driver has been reached, over all its workers.

use std::collections::HashSet;
use std::path::PathBuf;

use crate::driver::Point;

#[derive(Default)]
pub struct Coverage {
    pub(super) known: HashSet<Point>,
    /// How many of those an empty kernel reaches.
    pub(super) start_up: usize,
    /// The rest of them that have not been handed out for saving.
    unsaved: Vec<Point>,
    pub(super) libraries: Vec<PathBuf>,
    /// Why nothing can be measured.
    pub blind: Option<String>,
}

impl Coverage {
    pub fn count(&self) -> Option<u64> {
        self.blind.is_none().then(|| (self.known.len() - self.start_up) as u64)
    }

    pub fn restore(&mut self, points: impl IntoIterator<Item = Point>) {
        self.known.extend(points);
    }

    pub fn take_unsaved(&mut self) -> Vec<Point> {
        std::mem::take(&mut self.unsaved)
    }

    /// Those of `points` that are new, or were asked for `again`, which is in order.
    pub(super) fn note(&mut self, mut points: Vec<Point>, again: &[Point]) -> Vec<Point> {
        points.retain(|&point| {
            let is_new = self.known.insert(point);
            self.unsaved.extend(is_new.then_some(point));
            is_new || again.binary_search(&point).is_ok()
        });
        points
    }
}
