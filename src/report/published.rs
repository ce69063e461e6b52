//! The table of `replay --published`: which of the published bugs each device has.

use itertools::Itertools;

use super::replay::ConfigurationResult;
use super::{ReplayResult, Status, table};
use crate::check::Device;
use crate::findings::Published;

const LEGEND: &str = "\
yes: fails as published    a verdict: fails in another way    .: passes    -: cannot run it";

/// What one bug's cases gave on one device.
struct Tile<'a>(Vec<&'a ConfigurationResult>);

impl Tile<'_> {
    fn fails(&self) -> bool {
        self.0.iter().any(|result| result.verdict.diverges())
    }

    fn fails_as_published(&self) -> bool {
        self.0.iter().any(|result| result.as_published == Some(true))
    }

    fn status(&self) -> Status {
        self.0.iter().map(|result| result.status).max().unwrap_or(Status::Skipped)
    }

    fn text(&self) -> String {
        let (status, worst) = (self.status(), self.0.iter().map(|result| result.verdict).max());
        let failure = if self.fails_as_published() { "yes".into() } else { worst.iter().join("") };
        match status {
            Status::Fixed | Status::Cured => status.to_string(),
            Status::Known | Status::Regressed | Status::Same | Status::Uncompared => format!("{failure} ({status})"),
            _ if self.fails() => failure,
            Status::Skipped => "-".into(),
            _ => ".".into(),
        }
    }
}

/// `replayed` holds the results of the published cases, in which the examples of one bug are adjacent.
pub fn published_table(devices: &[Device], replayed: &[(&Published, &ReplayResult)]) -> String {
    let bugs = replayed.chunk_by(|a, b| a.0.finding.id == b.0.finding.id).map(|cases| {
        let results = || cases.iter().flat_map(|(_, case)| &case.results);
        let tile = |device: &Device| Tile(results().filter(|result| result.device == device.name()).collect());
        (cases[0].0, devices.iter().map(tile).collect_vec())
    });
    let bugs = bugs.collect_vec();
    let shown = bugs.iter().filter(|(_, tiles)| tiles.iter().any(Tile::fails)).collect_vec();
    let rows = shown.iter().map(|(bug, tiles)| {
        tiles.iter().map(Tile::text).chain([format!("{}\n  {}", bug.label.what, bug.finding.id)]).collect_vec()
    });
    let total = |name: &str, counts: fn(&Tile) -> bool| {
        let count = |at: usize| bugs.iter().filter(|(_, tiles)| counts(&tiles[at])).count().to_string();
        (0..devices.len()).map(count).chain([name.into()]).collect_vec()
    };
    let totals = [
        total("fail as published", |tile| tile.fails_as_published()),
        total("fail in another way", |tile| tile.fails() && !tile.fails_as_published()),
        total("pass", |tile| !tile.fails() && tile.status() != Status::Skipped),
        total("cannot run", |tile| !tile.fails() && tile.status() == Status::Skipped),
    ];
    let has_own_label = |device: &Device| devices.iter().filter(|other| other.label() == device.label()).count() == 1;
    let names = devices.iter().map(|it| if has_own_label(it) { it.label() } else { it.name() }).collect_vec();
    // The totals come after a long list, so the names of the columns are repeated above them.
    let repeated = [vec![String::new()], [&names[..], &["total".into()]].concat()].into_iter();
    let rows = rows.chain(repeated.filter(|_| !shown.is_empty())).chain(totals);
    let table = table(names.iter().map(String::as_str).chain(["published bug"]), rows);
    format!("{table}\n\n{LEGEND}\n{} of the {} published bugs show on these devices.", shown.len(), bugs.len())
}
