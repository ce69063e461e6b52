//! A loaded shared library, and what its ELF file says about its code.

use std::fs::File;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::atomic::AtomicU8;

use elf::ElfBytes;
use elf::abi::{PF_X, PT_LOAD};
use elf::endian::AnyEndian;
use gimli::{BaseAddresses, CieOrFde, EhFrame, LittleEndian, UnwindSection};
use procfs::process::{MMapPath, Process};
use rustix::mm::{MapFlags, ProtFlags, mmap};

/// Addresses are the ELF file's virtual addresses. Add `base` to get an address in this process.
#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code, reason = "only traps need the code"))]
pub struct LoadedLibrary {
    pub path: PathBuf,
    pub base: usize,
    pub text: Range<usize>,
    /// The original bytes of `text`, from the file.
    pub code: &'static [u8],
    /// The address range of each function, sorted by start.
    pub functions: Vec<Range<usize>>,
    pub counters: &'static [AtomicU8],
    /// The addresses of the GOT slots for `pthread_sigmask` and `sigprocmask`.
    pub sigmask_slots: Vec<usize>,
}

fn map_file(path: &PathBuf) -> Option<&'static [u8]> {
    let file = File::open(path).ok()?;
    let length = file.metadata().ok()?.len() as usize;
    // SAFETY: the map is never released, and a library that is in use is not rewritten in place.
    unsafe {
        let start = mmap(std::ptr::null_mut(), length, ProtFlags::READ, MapFlags::PRIVATE, file, 0).ok()?;
        Some(std::slice::from_raw_parts(start.cast(), length))
    }
}

/// The address range of each function, from `.eh_frame`, which even a stripped library keeps for unwinding.
fn functions(file: &ElfBytes<AnyEndian>) -> Option<Vec<Range<usize>>> {
    let header = file.section_header_by_name(".eh_frame").ok()??;
    let frames = EhFrame::new(file.section_data(&header).ok()?.0, LittleEndian);
    let bases = BaseAddresses::default().set_eh_frame(header.sh_addr);
    let (mut entries, mut functions) = (frames.entries(&bases), Vec::new());
    while let Ok(Some(entry)) = entries.next() {
        if let CieOrFde::Fde(partial) = entry
            && let Ok(frame) = partial.parse(EhFrame::cie_from_offset)
        {
            functions.push(frame.initial_address() as usize..frame.end_address() as usize);
        }
    }
    functions.sort_by_key(|function| function.start);
    Some(functions)
}

fn sigmask_slots(file: &ElfBytes<AnyEndian>) -> Option<Vec<usize>> {
    let (symbols, names) = file.dynamic_symbol_table().ok()??;
    let is_mask = |symbol: u32| {
        let name = symbols.get(symbol as usize).and_then(|it| names.get(it.st_name as usize));
        matches!(name, Ok("pthread_sigmask" | "sigprocmask"))
    };
    let relocations = file.section_headers()?.iter().flat_map(|section| file.section_data_as_relas(&section)).flatten();
    Some(relocations.filter(|it| it.r_sym != 0 && is_mask(it.r_sym)).map(|it| it.r_offset as usize).collect())
}

impl LoadedLibrary {
    pub fn open(path: PathBuf) -> Option<LoadedLibrary> {
        let bytes = map_file(&path)?;
        let file = ElfBytes::<AnyEndian>::minimal_parse(bytes).ok()?;
        let maps = Process::myself().ok()?.maps().ok()?;
        // Look for an executable mapping, to skip the read-only mapping made above.
        let executable_map =
            maps.iter().find(|it| it.pathname == MMapPath::Path(path.clone()) && it.perms.as_str().contains('x'))?;
        let segment = file.segments()?.iter().find(|it| it.p_type == PT_LOAD && it.p_flags & PF_X != 0)?;
        let base = (executable_map.address.0 + segment.p_offset - executable_map.offset - segment.p_vaddr) as usize;
        let text = segment.p_vaddr as usize..(segment.p_vaddr + segment.p_filesz) as usize;
        let counters = file.section_header_by_name("__sancov_cntrs").ok()?.map_or(&[][..], |it| {
            // SAFETY: the section is loaded, writable, and holds nothing but these counters.
            unsafe { std::slice::from_raw_parts((base + it.sh_addr as usize) as *const AtomicU8, it.sh_size as usize) }
        });
        let mut functions = functions(&file).unwrap_or_default();
        functions.retain(|function| text.contains(&function.start) && function.end <= text.end);
        Some(LoadedLibrary {
            code: file.segment_data(&segment).ok()?,
            sigmask_slots: sigmask_slots(&file)?,
            path,
            base,
            text,
            functions,
            counters,
        })
    }
}
