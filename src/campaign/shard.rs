//! A shard: one of several disjoint parts of a seed's sequence of cases.

use std::str::FromStr;

use anyhow::{Context, ensure};

use crate::generate::CYCLE;

#[derive(Clone, Copy, Debug)]
pub struct Shard {
    pub(super) number: u64,
    pub(super) count: u64,
}

impl FromStr for Shard {
    type Err = anyhow::Error;

    /// Shards can be numbered from 0 or from 1, because `N/N` means the same as `0/N`.
    fn from_str(text: &str) -> anyhow::Result<Shard> {
        let (number, count) = text.split_once('/').context("a shard is written I/N")?;
        let (number, count): (u64, u64) = (number.trim().parse()?, count.trim().parse()?);
        ensure!((1..=1 << 20).contains(&count) && number <= count, "I/N needs N from 1 to 1048576, and I at most N");
        Ok(Shard { number: number % count, count })
    }
}

impl Shard {
    /// The generator index of this shard's `ordinal`th case. Shards take whole cycles, so that every shard gets the
    /// same mix of case shapes.
    pub fn index(self, ordinal: u64) -> u64 {
        (ordinal / CYCLE * self.count + self.number) * CYCLE + ordinal % CYCLE
    }
}
