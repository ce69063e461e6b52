//! Identifies the build of the driver that a worker has loaded.

use std::fs::File;
use std::path::Path;

use elf::ElfStream;
use elf::endian::AnyEndian;
use itertools::Itertools;

use super::describe::loaded_libraries;

/// The linker's build id of `library`, or else a hash of the whole file.
fn content_id(library: &Path) -> Option<Vec<u8>> {
    let from_linker = || {
        let mut file = ElfStream::<AnyEndian, File>::open_stream(File::open(library).ok()?).ok()?;
        let header = *file.section_header_by_name(".note.gnu.build-id").ok()??;
        Some(file.section_data(&header).ok()?.0.to_vec())
    };
    let hash = || Some(blake3::Hasher::new().update_reader(File::open(library).ok()?).ok()?.finalize());
    from_linker().or_else(|| Some(hash()?.as_bytes().to_vec()))
}

/// A hash of all loaded libraries, because the library that an `.icd` file names may only forward to others. Paths and
/// times are left out, so a copy of a build has the same hash. The libraries in `scratch` are compiled kernels.
pub(super) fn hash_libraries(scratch: &Path) -> String {
    let scratch = scratch.canonicalize().unwrap_or_else(|_| scratch.into());
    let libraries = loaded_libraries().into_iter().filter(|library| !library.starts_with(&scratch));
    blake3::hash(&libraries.filter_map(|library| content_id(&library)).sorted().concat()).to_hex().to_string()
}
