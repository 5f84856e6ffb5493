//! The disassembler. It takes a game and gives its code as text, for tests and for tuning the
//! compiler.

use std::collections::BTreeSet;
use std::fmt;

use super::code::{Address, Bag, Cells, Code, Failure, ForkKind, ForkSite, Items, Label, Op, Slot};
use super::game::Game;
use super::program::operator::Arithmetic;
use crate::limits::REGISTERS;

/// The instructions of `setup` and `turn`, each below the line of the rules that it comes from.
///
/// Registers are `r1`, `r2` and so on, and labels `L1`, `L2`. A constant is shown as a number,
/// even if it stands for a face, a truth or the address of a list. `*r1` is the cell at the address in
/// `r1`, and `hand[+r1]` the cell that far from the start of an array. A fork lists the registers
/// that are live there.
pub fn disassemble(game: &Game) -> String {
    let (code, memory) = (&game.compiled.code, &game.compiled.memory);
    let jumps = code.ops[code.setup..].iter().flat_map(|&op| code.jumps_of(op));
    let targets = BTreeSet::from_iter(jumps.map(|label| label.0)).into_iter().collect();
    Disassembly { code, memory, text: game.source.text(), targets }.to_string()
}

struct Disassembly<'a> {
    code: &'a Code,
    memory: &'a [i64],
    text: &'a str,
    /// The instructions that are jumped to, in rising order.
    targets: Vec<u32>,
}

impl fmt::Display for Disassembly<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let code = self.code;
        let lines: Vec<&str> = self.text.split('\n').collect();
        let line_ends: Vec<usize> = self.text.match_indices('\n').map(|(at, _)| at).collect();
        let mut shown_line = None;
        for at in code.setup..code.ops.len() {
            if at == code.setup || at == code.turn {
                writeln!(f, "{}:", if at == code.setup { "setup" } else { "turn" })?;
                shown_line = None;
            }
            if self.targets.binary_search(&(at as u32)).is_ok() {
                writeln!(f, "{}:", self.label(Label(at as u32)))?;
            }
            // Without a `setup` in the rules, its one instruction comes from no text.
            let span = code.spans[at].range();
            let line = line_ends.partition_point(|&end| end < span.start);
            if !span.is_empty() && shown_line.replace(line) != Some(line) {
                writeln!(f, "  # {}: {}", line + 1, lines[line].trim())?;
            }
            writeln!(f, "    {}", self.instruction(code.ops[at]))?;
        }
        Ok(())
    }
}

impl Disassembly<'_> {
    fn instruction(&self, op: Op) -> String {
        let Code { words, decks, arrays, .. } = self.code;
        let (slot, list) = (|slot| self.slot(slot), |list| self.list(list));
        let set = |to, value: String| format!("{} = {value}", slot(to));
        let deck_name = |deck: u32| &decks[deck as usize].name;
        match op {
            Op::Copy { to, from } => set(to, slot(from)),
            Op::Load { to, from } => set(to, self.address(from)),
            Op::Store { to, from } => format!("{} = {}", self.address(to), slot(from)),
            Op::Compute { operator: operator @ (Arithmetic::Min | Arithmetic::Max), to, a, b } => {
                set(to, format!("{}({}, {})", operator.sign(), slot(a), slot(b)))
            }
            Op::Compute { operator, to, a, b } => set(to, self.infix(a, operator.sign(), b)),
            Op::Test { comparison, to, a, b } => set(to, self.infix(a, comparison.sign(), b)),
            Op::Find { to, item, list: items } => {
                set(to, format!("find {} in {}", slot(item), list(items)))
            }
            Op::Index { to, item, list: items, array } => {
                let array = &arrays[array as usize].name;
                set(to, format!("index {} in {array}[{}]", slot(item), list(items)))
            }

            Op::Jump(target) => format!("jump {}", self.label(target)),
            Op::JumpIf { comparison, a, b, target } => {
                format!("jump {} if {}", self.label(target), self.infix(a, comparison.sign(), b))
            }
            Op::Switch { value, table } => format!("switch {} {}", slot(value), self.cases(table)),
            Op::Loop { counter, last, target } => {
                format!("loop {} with {} up to {}", self.label(target), slot(counter), slot(last))
            }

            Op::Top { to, below: 0 } => set(to, "top".to_owned()),
            Op::Top { to, below } => set(to, format!("top - {below}")),
            Op::Push(value) => format!("push {}", slot(value)),
            Op::PushPlayers { with_me: true } => "push everyone".to_owned(),
            Op::PushPlayers { with_me: false } => "push others".to_owned(),
            Op::Fill { value, list: items } => {
                format!("push {} for each of {}", slot(value), list(items))
            }
            Op::Release(mark) => format!("pop to {}", slot(mark)),

            Op::Neighbour { to, of, forward } => {
                set(to, format!("{}.{}", slot(of), if forward { "next" } else { "previous" }))
            }
            Op::Seated { to } => set(to, "seated".to_owned()),
            Op::Size { to, deck } => set(to, format!("size {}", deck_name(deck))),
            Op::Put { deck, card } => format!("put {} in {}", slot(card), deck_name(deck)),
            Op::Refill { deck } => format!("refill {}", deck_name(deck)),
            Op::Offer(value) => format!("offer {}", slot(value)),
            Op::Fork(site) => self.fork(&self.code.forks[site as usize]),

            Op::Tally { label, amount, player } => {
                let label = &words.tallies[label as usize];
                format!("tally {label:?}, {} to {}", slot(amount), slot(player))
            }
            Op::Reverse => "reverse".to_owned(),
            Op::Remove(player) => format!("remove {}", slot(player)),
            Op::Pass(player) => format!("pass to {}", slot(player)),
            Op::Again => "again".to_owned(),
            Op::Begin => "begin".to_owned(),
            Op::Win(Items { first, last, stored: false }) if first == last => {
                format!("win {}", slot(first))
            }
            Op::Win(players) => format!("win {}", list(players)),
            Op::End(label) => format!("end {:?}", words.endings[label as usize]),
            Op::Fail(Failure::NoArm(value, _)) => format!("fail: no arm fits {}", slot(value)),
            Op::Fail(Failure::NoReturn) => "fail: no value is returned".to_owned(),
            Op::Fail(Failure::NothingToCompare) => "fail: nothing to compare".to_owned(),
        }
    }

    fn fork(&self, ForkSite { kind, to, sorts, live }: &ForkSite) -> String {
        let code = self.code;
        let source = match *kind {
            ForkKind::Even(list) => format!("roll {}", self.list(list)),
            ForkKind::Total(dice) => format!("roll {}", code.totals[dice as usize]),
            ForkKind::Die(die) => format!("roll {}", self.bag(&code.dice[die as usize])),
            ForkKind::Deck(deck) => format!("draw {}", code.decks[deck as usize].name),
            ForkKind::Chance { hits, tries } => format!("chance {}", self.infix(hits, "in", tries)),
            ForkKind::Choice { ref labels } if labels.is_empty() => "choose".to_owned(),
            ForkKind::Choice { ref labels } => format!("choose {}", labels.join(" | ")),
        };
        let results = commas((0..sorts.len()).map(|part| self.slot(to.plus(part))));
        let live = commas(live.iter().map(|&register| self.slot(Slot(register.into()))));
        let live = if live.is_empty() { live } else { format!(" (live: {live})") };
        format!("{results} = fork {source}{live}")
    }

    fn bag(&self, Bag { name, sort, faces, weights, .. }: &Bag) -> String {
        let entry = |(&face, weight)| format!("{}: {weight}", self.code.words.show(face, *sort));
        format!("{name} {{ {} }}", commas(faces.iter().zip(weights).map(entry)))
    }

    /// A jump table, with each run of values that share a target as one case.
    fn cases(&self, table: u32) -> String {
        let switch = &self.code.switches[table as usize];
        let (mut cases, mut offset) = (Vec::new(), 0);
        for run in switch.targets.chunk_by(|a, b| a == b) {
            let [low, high] = [offset, offset + run.len() - 1].map(|at| switch.lowest + at as i64);
            let values = if low == high { low.to_string() } else { format!("{low}..{high}") };
            cases.extend(run[0].map(|target| format!("{values} => {}", self.label(target))));
            offset += run.len();
        }
        format!("{{ {} }}", cases.join(", "))
    }

    fn label(&self, Label(at): Label) -> String {
        format!("L{}", self.targets.partition_point(|&target| target < at) + 1)
    }

    fn infix(&self, a: Slot, sign: &str, b: Slot) -> String {
        format!("{} {sign} {}", self.slot(a), self.slot(b))
    }

    fn slot(&self, slot: Slot) -> String {
        let at = slot.index();
        if slot == Slot::ME {
            "me".to_owned()
        } else if at < REGISTERS {
            format!("r{at}")
        } else if let Some(cells) = self.cells_at(at) {
            self.cell(cells, at - cells.base)
        } else {
            self.memory[at].to_string()
        }
    }

    /// The value in a slot, unless that is a register or a variable.
    fn constant(&self, slot: Slot) -> Option<i64> {
        let at = slot.index();
        (at >= REGISTERS && self.cells_at(at).is_none()).then(|| self.memory[at])
    }

    fn address(&self, Address { base, player, offset }: Address) -> String {
        // Only a local array has no base. An array with no cells has no name to be found by.
        let Some(cells) = self.cells_at(base as usize) else {
            return format!("*{}", self.slot(offset));
        };
        let owner = if cells.per_player { self.slot(player) + "." } else { String::new() };
        match self.constant(offset) {
            Some(offset) => owner + &self.cell(cells, offset as usize),
            None => format!("{owner}{}[+{}]", cells.name, self.slot(offset)),
        }
    }

    /// The variable or deck that has a cell at this address. Players' variables lie at seat 0's.
    fn cells_at(&self, address: usize) -> Option<&Cells> {
        let mut all = self.code.layout.variables.iter().chain(&self.code.layout.decks);
        all.find(|cells| (cells.base..cells.base + cells.len).contains(&address))
    }

    fn cell(&self, cells: &Cells, offset: usize) -> String {
        let Some((indices, sort)) = cells.indices else { return cells.name.clone() };
        let at = self.memory[indices.first.index()] + offset as i64;
        let index = if indices.stored { self.memory[at as usize] } else { at };
        format!("{}[{}]", cells.name, self.code.words.show(index, sort))
    }

    fn list(&self, Items { first, last, stored }: Items) -> String {
        match self.constant(first).zip(self.constant(last)) {
            _ if !stored => format!("{}..{}", self.slot(first), self.slot(last)),
            Some((first, last)) => {
                let items = &self.memory[first as usize..=last as usize];
                format!("[{}]", commas(items.iter().map(i64::to_string)))
            }
            None => format!("[*{} to *{}]", self.slot(first), self.slot(last)),
        }
    }
}

fn commas(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}
