//! Adds function names to a backtrace. The C library's backtrace names only exported symbols.

use std::collections::HashMap;
use std::fs::File;

use elf::ElfStream;
use elf::endian::AnyEndian;
use regex::{Captures, regex};

/// The function at `offset` in a library that has kept its symbol table.
fn function_at(library: &mut ElfStream<AnyEndian, File>, offset: u64) -> Option<String> {
    let (symbols, names) = library.symbol_table().ok()??;
    let symbol = symbols
        .iter()
        .find(|it| it.st_symtype() == elf::abi::STT_FUNC && offset.wrapping_sub(it.st_value) < it.st_size)?;
    Some(names.get(symbol.st_name as usize).ok()?.into())
}

/// Returns `backtrace` with a function name added, where one is found, to each frame like `/lib/libcl.so(+0x12f)`.
pub fn symbolize(backtrace: &str) -> String {
    let mut libraries = HashMap::new();
    let named = regex!(r"(/[^\s(]*/lib[^\s(/]+)\(\+0x([0-9a-f]+)\)").replace_all(backtrace, |frame: &Captures| {
        let open = || ElfStream::open_stream(File::open(&frame[1]).ok()?).ok();
        let library = libraries.entry(frame[1].to_owned()).or_insert_with(open).as_mut();
        let name =
            library.zip(u64::from_str_radix(&frame[2], 16).ok()).and_then(|(library, at)| function_at(library, at));
        format!("{}({}+0x{})", &frame[1], name.unwrap_or_default(), &frame[2])
    });
    named.into()
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    #[test]
    fn a_static_function_is_named() {
        let folder = tempfile::tempdir().unwrap();
        let library = folder.path().join("libown.so");
        std::fs::write(folder.path().join("own.c"), "static void hidden(void) {}\nvoid shown(void) { hidden(); }")
            .unwrap();
        assert!(
            Command::new("cc")
                .args(["-shared", "own.c", "-o", "libown.so"])
                .current_dir(&folder)
                .status()
                .unwrap()
                .success()
        );
        let listing = String::from_utf8(Command::new("nm").arg(&library).output().unwrap().stdout).unwrap();
        let address = listing.lines().find_map(|line| line.strip_suffix(" t hidden")).unwrap();
        let frames = format!("{0}(+0x{address})[0x7f]\n{0}(+0x1)[0x7f]", library.display());
        assert_eq!(symbolize(&frames), frames.replacen("(+", "(hidden+", 1));
    }
}
