//! Finds the basic blocks of x86-64 code.

use iced_x86::{Decoder, DecoderOptions, FlowControl, Mnemonic};

/// Visits the start of each basic block of the function at `address`. A block may be visited more than once. Only the
/// first call allocates, so a signal handler may make later calls.
pub fn for_each_block(code: &[u8], address: usize, mut visit: impl FnMut(usize)) {
    let mut starts_block = true;
    for instruction in &mut Decoder::with_ip(64, code, address as u64, DecoderOptions::NONE) {
        // Hand-written functions may hold data.
        if instruction.is_invalid() {
            return;
        }
        if matches!(instruction.mnemonic(), Mnemonic::Nop | Mnemonic::Int3) {
            continue;
        }
        if starts_block {
            visit(instruction.ip() as usize);
        }
        let (flow, target) = (instruction.flow_control(), instruction.near_branch_target() as usize);
        starts_block = !matches!(flow, FlowControl::Next | FlowControl::Call | FlowControl::IndirectCall);
        if starts_block && (address..address + code.len()).contains(&target) {
            visit(target);
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn blocks_start_at_targets_and_after_jumps() {
        // test edi, edi; je +7; call rax; inc eax; ret; nop; xor eax, eax; ret
        let code = [0x85, 0xFF, 0x74, 0x06, 0xFF, 0xD0, 0xFF, 0xC0, 0xC3, 0x90, 0x31, 0xC0, 0xC3];
        let mut starts = std::collections::BTreeSet::new();
        super::for_each_block(&code, 100, |start| _ = starts.insert(start));
        assert_eq!(starts, [100, 104, 110].into());
    }
}
