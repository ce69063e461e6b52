//! Runs clang for its output, which the queries about a hand-written kernel then search.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;
use std::{fs, io};

use parking_lot::Mutex;

use super::{DEFAULT_TIME_LIMIT, Failure, Unit, clang, compile};

/// clang's output file, or its diagnostics if it failed. Results are cached, as a case is queried many times in a row.
pub(super) fn clang_output(unit: &Unit, args: &[&str]) -> Option<Result<Vec<u8>, String>> {
    const CACHE_ENTRIES: usize = 64;
    type Cache = HashMap<u64, Result<Vec<u8>, String>>;
    static CACHE: LazyLock<(RandomState, Mutex<Cache>)> = LazyLock::new(Default::default);
    let (key, cache) = (CACHE.0.hash_one((unit, args)), &CACHE.1);
    if let Some(output) = cache.lock().get(&key) {
        return Some(output.clone());
    }
    let compiled = compile(clang()?, unit, &[args, &["-o", "out"]].concat(), DEFAULT_TIME_LIMIT, io::sink())
        .map_err(Failure::message);
    let output = compiled.map(|folder| fs::read(folder.path().join("out")).unwrap_or_default());
    let mut cache = cache.lock();
    if cache.len() == CACHE_ENTRIES {
        cache.clear();
    }
    Some(cache.entry(key).or_insert(output).clone())
}
