//! The blocks of a function, the edges between them, and the phis that those edges need.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

use itertools::Itertools;
use rspirv::dr::{Block, Instruction, Operand};
use spirv::{Op, Word};

use super::{Printer, ids};
use crate::ir::{SpirvForm, Type, VarId};

/// The current id and the type of each variable that is not in memory.
type Registers = BTreeMap<VarId, (Word, Word)>;

/// The register that carries the value of a conditional expression or of a function along an edge.
const RESULT: VarId = VarId::MAX;

pub(super) struct Body {
    pub result: Type,
    /// The `OpVariable`s, which must start the first block.
    pub variables: Vec<Instruction>,
    pub addresses: HashMap<VarId, Word>,
    /// The private variables that need no memory.
    pub in_registers: HashSet<VarId>,
    pub registers: Registers,
    /// The one block that returns, unless each `return` has an instruction of its own.
    pub exit: Option<Word>,
    /// Whether no branch leaves several constructs at once, so that the function can have merge instructions.
    pub is_structured: bool,
    pub breaks: Vec<Word>,
    pub continues: Vec<Word>,
    pub labels: HashMap<u32, Word>,
    blocks: Vec<Block>,
    /// Whether the last block still lacks its terminator. If not, the code that follows is unreachable.
    is_open: bool,
    /// For each label, the blocks that branch to it, with the registers at their ends.
    edges: HashMap<Word, Vec<(Word, Registers)>>,
}

/// A loop's header, whose phis are completed once the back edges are known.
pub(super) struct Header {
    pub label: Word,
    entry: (Word, Registers),
    phis: Registers,
}

fn label_of(block: &Block) -> Word {
    block.label_id().expect("every block has a label")
}

fn phi(var: VarId, (id, ty): (Word, Word), edges: &[(Word, Registers)]) -> Instruction {
    let operands = edges.iter().flat_map(|(from, registers)| [registers[&var].0, *from]);
    Instruction::new(Op::Phi, Some(ty), Some(id), ids(operands))
}

impl Body {
    pub fn new(
        entry: Word,
        result: Type,
        in_registers: HashSet<VarId>,
        exit: Option<Word>,
        is_structured: bool,
    ) -> Body {
        let (variables, addresses, registers, breaks, continues, labels, blocks, edges) = Default::default();
        let mut body = Body {
            result,
            variables,
            addresses,
            in_registers,
            registers,
            exit,
            is_structured,
            breaks,
            continues,
            labels,
            blocks,
            is_open: false,
            edges,
        };
        body.open(entry);
        body
    }

    fn open(&mut self, label: Word) {
        let label = Some(Instruction::new(Op::Label, None, Some(label), Vec::new()));
        self.blocks.push(Block { label, instructions: Vec::new() });
        self.is_open = true;
    }

    pub fn is_reachable(&self) -> bool {
        self.is_open
    }

    pub fn is_in_first_block(&self) -> bool {
        self.blocks.len() == 1
    }

    pub fn label(&self) -> Word {
        label_of(self.blocks.last().expect("a function has a block"))
    }

    fn push(&mut self, instruction: Instruction) {
        self.blocks.last_mut().expect("a function has a block").instructions.push(instruction);
    }

    fn instructions_of(&mut self, label: Word) -> &mut Vec<Instruction> {
        &mut self.blocks.iter_mut().find(|block| label_of(block) == label).expect("it was opened").instructions
    }

    /// Declares a construct in the finished block `header`, provided that the construct's `targets` were reached.
    pub fn add_merge(&mut self, header: Word, opcode: Op, targets: &[Word], control: Operand) {
        if targets.iter().all(|&target| self.blocks.iter().any(|block| label_of(block) == target)) {
            let operands = targets.iter().map(|&target| Operand::IdRef(target)).chain([control]).collect();
            let instructions = self.instructions_of(header);
            instructions.insert(instructions.len() - 1, Instruction::new(opcode, None, None, operands));
        }
    }

    pub fn close_loop(&mut self, Header { label, entry, phis }: Header) {
        let edges = [vec![entry], self.edges.remove(&label).unwrap_or_default()].concat();
        self.instructions_of(label).splice(..0, phis.into_iter().map(|(var, result)| phi(var, result, &edges)));
    }

    /// The blocks in the order of a search from the entry. Any such order has each block after its dominators.
    fn searched_blocks(&mut self, next: fn(&mut VecDeque<Word>) -> Option<Word>) -> Vec<Block> {
        let mut waiting = VecDeque::from([label_of(&self.blocks[0])]);
        let mut left: HashMap<Word, Block> = self.blocks.drain(..).map(|block| (label_of(&block), block)).collect();
        let mut ordered = Vec::new();
        while let Some(label) = next(&mut waiting) {
            let Some(block) = left.remove(&label) else { continue };
            waiting
                .extend(block.instructions.last().iter().flat_map(|it| &it.operands).filter_map(Operand::id_ref_any));
            ordered.push(block);
        }
        ordered
    }
}

impl Printer<'_> {
    pub(super) fn body(&mut self) -> &mut Body {
        self.body.as_mut().expect("the initialiser of a program-scope variable is constant")
    }

    /// Adds an instruction with a result to the current block.
    pub(super) fn emit(&mut self, opcode: Op, ty: Word, operands: Vec<Operand>) -> Word {
        let id = self.fresh_id();
        self.body().push(Instruction::new(opcode, Some(ty), Some(id), operands));
        id
    }

    pub(super) fn emit_effect(&mut self, opcode: Op, operands: Vec<Operand>) {
        self.body().push(Instruction::new(opcode, None, None, operands));
    }

    /// Ends the current block with an instruction that branches to `targets`.
    pub(super) fn terminate(&mut self, opcode: Op, operands: Vec<Operand>, targets: &[Word]) {
        self.emit_effect(opcode, operands);
        let body = self.body();
        let edge = (body.label(), body.registers.clone());
        targets.iter().unique().for_each(|&target| body.edges.entry(target).or_default().push(edge.clone()));
        body.is_open = false;
    }

    /// Branches to `target`, unless this point is unreachable.
    pub(super) fn jump(&mut self, target: Word) {
        if self.body().is_open {
            self.terminate(Op::Branch, ids([target]), &[target]);
        }
    }

    /// Falls through to `label`, and starts its block if anything branches there. Returns whether that is so.
    pub(super) fn enter(&mut self, label: Word) -> bool {
        self.jump(label);
        let Some(edges) = self.body().edges.remove(&label) else { return false };
        self.body().open(label);
        let mut registers = edges[0].1.clone();
        // A variable that some edge lacks is out of scope here.
        registers.retain(|var, _| edges.iter().all(|(_, registers)| registers.contains_key(var)));
        for (&var, register) in &mut registers {
            if !edges.iter().map(|(_, registers)| registers[&var]).all_equal() {
                register.0 = self.fresh_id();
                self.body().push(phi(var, *register, &edges));
            }
        }
        self.body().registers = registers;
        true
    }

    /// Starts the header of a loop that assigns to the variables in `assigned`.
    pub(super) fn open_loop(&mut self, assigned: &HashSet<VarId>) -> Header {
        let (label, entry) = (self.fresh_id(), (self.body().label(), self.body().registers.clone()));
        self.enter(label);
        let changing = entry.1.iter().filter(|(var, _)| assigned.contains(var));
        let phis: Registers = changing.map(|(&var, &(_, ty))| (var, (self.fresh_id(), ty))).collect();
        self.body().registers.extend(phis.clone());
        Header { label, entry, phis }
    }

    /// Evaluates only the arm that `condition` picks. `arm` gets `true` for the first arm, and returns a value of type `ty`.
    pub(super) fn choose(&mut self, condition: Word, ty: Word, mut arm: impl FnMut(&mut Self, bool) -> Word) -> Word {
        let [first, second, end] = [(); 3].map(|()| self.fresh_id());
        self.terminate(Op::BranchConditional, ids([condition, first, second]), &[first, second]);
        for label in [first, second] {
            self.enter(label);
            let value = arm(self, label == first);
            self.body().registers.insert(RESULT, (value, ty));
            self.jump(end);
        }
        self.enter(end);
        self.body().registers.remove(&RESULT).expect("both arms have a value").0
    }

    pub(super) fn return_with(&mut self, value: Option<Word>) {
        let Some(exit) = self.body().exit else {
            return self.terminate(if value.is_some() { Op::ReturnValue } else { Op::Return }, ids(value), &[]);
        };
        let result = self.body().result.clone();
        let ty = self.type_id(&result);
        self.body().registers = value.map(|value| (RESULT, (value, ty))).into_iter().collect();
        self.jump(exit);
    }

    /// Ends the last block of a function.
    pub(super) fn finish_body(&mut self) {
        if self.body().is_open {
            self.return_with(None);
        }
        if self.body().exit.take().is_some_and(|exit| self.enter(exit)) {
            let value = self.body().registers.get(&RESULT).map(|register| register.0);
            self.return_with(value);
        }
    }

    pub(super) fn ordered_blocks(&mut self, mut body: Body) -> Vec<Block> {
        body.blocks[0].instructions.splice(..0, body.variables.drain(..));
        match body.blocks.len() {
            3.. if self.uses(SpirvForm::DepthFirstBlocks) => body.searched_blocks(VecDeque::pop_back),
            3.. if self.uses(SpirvForm::BreadthFirstBlocks) => body.searched_blocks(VecDeque::pop_front),
            _ => body.blocks,
        }
    }
}
