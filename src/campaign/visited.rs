//! The shapes of the cases that `cargo fuzz` has already run on the drivers.
//!
//! libFuzzer reruns an input when it merges the input and whenever a job starts from it, and most mutations change only
//! a number. A driver takes a thousand times longer than the generator, so such inputs should not reach a driver.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result};

use super::Statistics;

type Key = [u8; 8];

pub struct Visited {
    keys: HashSet<Key>,
    /// Jobs share the file without a lock, because each job only appends whole keys.
    file: File,
}

fn key(shape: &str) -> Key {
    *blake3::hash(shape.as_bytes()).as_bytes().first_chunk().expect("a hash is longer than a key")
}

impl Visited {
    pub fn open(out: &Path) -> Result<Visited> {
        let path = Statistics::path(out).with_file_name("visited");
        let open = || -> std::io::Result<Visited> {
            fs::create_dir_all(path.with_file_name(""))?;
            let (mut file, mut bytes) = (File::options().create(true).append(true).read(true).open(&path)?, Vec::new());
            file.read_to_end(&mut bytes)?;
            Ok(Visited { keys: bytes.as_chunks().0.iter().copied().collect(), file })
        };
        open().with_context(|| path.display().to_string())
    }

    pub fn contains(&self, shape: &str) -> bool {
        self.keys.contains(&key(shape))
    }

    pub fn add(&mut self, shape: &str) -> Result<()> {
        self.keys.insert(key(shape));
        self.file.write_all(&key(shape)).context("cannot record a case as visited")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_job_knows_what_earlier_ones_ran() {
        let out = tempfile::tempdir().unwrap();
        let [mut first, mut second] = [(); 2].map(|()| Visited::open(out.path()).unwrap());
        first.add("a").unwrap();
        second.add("b").unwrap();
        let third = Visited::open(out.path()).unwrap();
        assert_eq!(["a", "b", "c"].map(|shape| third.contains(shape)), [true, true, false]);
    }
}
