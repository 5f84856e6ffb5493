//! The disassembler. It takes a game and gives its code as text, for tests and for tuning the
//! compiler.

use std::collections::BTreeSet;
use std::fmt;

use super::code::deck::{DeckOp, DeckRef, Die, Source};
use super::code::{
    Address, Cells, Code, Failure, ForkKind, ForkSite, Items, Label, Offers, Op, Slot, StrategyOp,
};
use super::game::Game;
use super::program::operator::Arithmetic;
use crate::limits::REGISTERS;

/// The instructions of `setup` and `turn`, each below the line of the rules that it comes from.
///
/// Registers are `r1`, `r2` and so on, and labels `L1`, `L2`. A constant is shown as a number,
/// even if it stands for a face, a truth or the address of a list. `*r1` is the cell at the address in
/// `r1`, and `hand[+r1]` the cell that far from the start of an array. A fork lists the registers
/// and local decks that are live there.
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
        let Code { words, arrays, .. } = self.code;
        let (slot, list) = (|slot| self.slot(slot), |list| self.list(list));
        let set = |to, value: String| format!("{} = {value}", slot(to));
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
            Op::PushList { list: items, .. } => format!("push each of {}", list(items)),
            Op::Cut { start, end } => format!("cut from {} to {}", slot(start), slot(end)),
            Op::Release(mark) => format!("pop to {}", slot(mark)),

            Op::Neighbour { to, of, forward } => {
                set(to, format!("{}.{}", slot(of), if forward { "next" } else { "previous" }))
            }
            Op::Seated { to } => set(to, "seated".to_owned()),
            Op::Deck(deck, op) => self.on_deck(&self.deck(deck), op),
            Op::Strategy(op) => self.for_strategy(op),
            Op::Offer(value) => format!("offer {}", slot(value)),
            Op::Fork(site) => self.fork(&self.code.forks[site as usize]),

            Op::Tally { label, amount, player } => {
                let label = &words.tallies[label as usize];
                format!("tally {label:?}, {} to {}", slot(amount), slot(player))
            }
            Op::Record { label, value, player, .. } => {
                let label = &words.records[label as usize];
                format!("record {label:?}, {} to {}", slot(value), slot(player))
            }
            Op::Show { list: items, player, .. } => match self.constant(player) {
                Some(-1) => format!("show {}", list(items)),
                _ => format!("show {} to {}", list(items), slot(player)),
            },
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

    fn on_deck(&self, deck: &str, op: DeckOp) -> String {
        let slot = |slot| self.slot(slot);
        match op {
            DeckOp::Size { to } => format!("{} = size {deck}", slot(to)),
            DeckOp::Count { to, card } => format!("{} = count {} in {deck}", slot(to), slot(card)),
            DeckOp::Put(card) => format!("put {} in {deck}", slot(card)),
            DeckOp::Take(card) => format!("take {} from {deck}", slot(card)),
            DeckOp::PutAll(cards) => format!("put {} in {deck}", self.deck(cards)),
            DeckOp::TakeAll(cards) => format!("take {} from {deck}", self.deck(cards)),
            DeckOp::CopyOf(other) => format!("{deck} = {}", self.deck(other)),
            DeckOp::PartOf(whole, number) => {
                format!("{deck} = part {} of {}", slot(number), self.deck(whole))
            }
            DeckOp::LastPart { to } => format!("{} = last part of {deck}", slot(to)),
            DeckOp::Empty => format!("empty {deck}"),
            DeckOp::Refill => format!("refill {deck}"),
            DeckOp::PushCards => format!("push cards of {deck}"),
            DeckOp::PushExtremes { count, highest } => {
                format!("push {} {} of {deck}", if highest { "top" } else { "bottom" }, slot(count))
            }
        }
    }

    fn for_strategy(&self, op: StrategyOp) -> String {
        let slot = |slot| self.slot(slot);
        match op {
            StrategyOp::Find { to, player } => {
                format!("{} = strategy of {}", slot(to), slot(player))
            }
            StrategyOp::ActAs(player) => format!("act as {}", slot(player)),
            StrategyOp::Argument { to, number } => format!("{} = argument {number}", slot(to)),
            StrategyOp::PushCandidates { .. } => "push options left".to_owned(),
            StrategyOp::Consider { option, site } => {
                format!(
                    "{} = option {}",
                    self.results(&self.code.forks[site as usize]),
                    slot(option)
                )
            }
            StrategyOp::Rate { option, score } => {
                format!("rate {} at {}", slot(option), slot(score))
            }
            StrategyOp::Narrow { highest } => {
                format!("keep {}", if highest { "highest" } else { "lowest" })
            }
        }
    }

    fn fork(&self, site: &ForkSite) -> String {
        let source = match site.kind {
            ForkKind::Even(list) => format!("roll {}", self.list(list)),
            ForkKind::Total(dice) => format!("roll {}", self.code.totals[dice as usize]),
            ForkKind::Die(die) => self.source(Source::Die(die)),
            ForkKind::Deck(deck) => self.source(Source::Deck(deck)),
            ForkKind::Pool { source, count, .. } => {
                format!("{} times {}", self.slot(count), self.source(source))
            }
            ForkKind::Chance { hits, tries } => format!("chance {}", self.infix(hits, "in", tries)),
            ForkKind::Choice { chooser, ref offers, .. } => {
                let verb = match chooser {
                    Slot::ME => "choose".to_owned(),
                    other => self.slot(other) + " chooses",
                };
                match offers {
                    Offers::Labels(labels) => {
                        let text = |&label: &u32| &*self.code.option_labels[label as usize];
                        format!("{verb} {}", Vec::from_iter(labels.iter().map(text)).join(" | "))
                    }
                    Offers::Values { .. } | Offers::Parts(_) => verb,
                }
            }
        };
        let registers =
            site.live.registers.iter().map(|&register| self.slot(Slot(register.into())));
        let live = commas(registers.chain(site.live.decks.iter().map(|&it| self.deck_name(it))));
        let live = if live.is_empty() { live } else { format!(" (live: {live})") };
        let secret = if site.is_secret { "secret " } else { "" };
        format!("{} = {secret}fork {source}{live}", self.results(site))
    }

    fn results(&self, ForkSite { kind, to, sorts, .. }: &ForkSite) -> String {
        match *kind {
            ForkKind::Pool { into, .. } => self.deck_name(into),
            _ => commas((0..sorts.len()).map(|part| self.slot(to.plus(part)))),
        }
    }

    fn source(&self, source: Source) -> String {
        let Die { name, kinds, weights } = match source {
            Source::Die(die) => &self.code.dice[die as usize],
            Source::Deck(deck) => return format!("draw {}", self.deck(deck)),
        };
        let entry =
            |(&face, weight)| format!("{}: {weight}", self.code.words.show(face, kinds.sort));
        let faces = commas(kinds.faces.iter().zip(weights).map(entry));
        format!("roll {name}{}{{ {faces} }}", if name.is_empty() { "" } else { " " })
    }

    fn deck(&self, DeckRef { number, player }: DeckRef) -> String {
        let is_owned = self.code.decks[number as usize].is_per_player();
        let owner = if is_owned { self.slot(player) + "." } else { String::new() };
        owner + &self.deck_name(number)
    }

    fn deck_name(&self, number: u32) -> String {
        match &*self.code.decks[number as usize].name {
            "" => format!("deck{number}"),
            name => name.to_owned(),
        }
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
        let table = || self.code.tables.iter().find(|it| it.base == base as usize && it.len > 0);
        let Some(cells) = self.cells_at(base as usize).or_else(table) else {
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
        self.code.cell_name(cells, offset, self.memory)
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
