//! Conditions as jumps, and the `if` and `match` that are built from them.

use super::compiler::Compiler;
use crate::collections::heap_bytes;
use crate::error::Result;
use crate::rules::code::{Failure, Label, Op, Slot, Switch};
use crate::rules::program::operator::Comparison;
use crate::rules::program::{Arm, List, Node, NodeKind, Pattern};

/// The widest spread of values for which a `match` jumps through a table.
const WIDEST_SWITCH: u64 = 1024;

impl Compiler<'_> {
    /// Jumps if the node's truth is `when`, and goes straight on otherwise.
    pub(super) fn jump_if(&mut self, node: &Node, when: bool, target: Label) -> Result<()> {
        self.scope(node.span, |compiler| compiler.jump_if_kind(node, when, target))
    }

    fn jump_if_kind(&mut self, node: &Node, when: bool, target: Label) -> Result<()> {
        let (comparison, a, b) = match &*node.kind {
            NodeKind::Not(inner) => return self.jump_if(inner, !when, target),
            NodeKind::Logic { stops_at, parts } => {
                return self.logic(*stops_at, parts, when, target);
            }
            NodeKind::Block(nodes) if nodes.len() == 1 && !nodes[0].declares() => {
                return self.jump_if(&nodes[0], when, target);
            }
            &NodeKind::Call(function, ref arguments)
                if !self.program.functions[function].has_return =>
            {
                let (function, unused) = (&self.program.functions[function], self.register()?);
                return self.inside_call(function, arguments, unused, |compiler, _| {
                    compiler.jump_if(&function.body, when, target)
                });
            }
            NodeKind::Compare(comparison, left, right) => {
                let (a, b) = self.pair(left, right)?;
                (*comparison, a, b)
            }
            NodeKind::In(item, list) => {
                (Comparison::AT_LEAST, self.find(item, list)?, self.constant(0))
            }
            _ => (Comparison::UNEQUAL, self.value_for_now(node)?, self.constant(0)),
        };
        self.jump_when(if when { comparison } else { comparison.negated() }, a, b, target);
        Ok(())
    }

    pub(super) fn jump_when(&mut self, comparison: Comparison, a: Slot, b: Slot, target: Label) {
        match self.known(a).zip(self.known(b)) {
            Some((a, b)) if comparison.holds(a, b) => self.emit(Op::Jump(target)),
            Some(_) => {}
            None => self.emit(Op::JumpIf { comparison, a, b, target }),
        }
    }

    fn logic(&mut self, stops_at: bool, parts: &[Node], when: bool, target: Label) -> Result<()> {
        let past = self.label();
        let on_stopping = if stops_at == when { target } else { past };
        for (number, part) in (1..).zip(parts) {
            if number == parts.len() {
                self.jump_if(part, when, target)?;
            } else {
                self.jump_if(part, stops_at, on_stopping)?;
            }
        }
        self.place_label(past);
        Ok(())
    }

    /// The list gets a scope of its own, so that it is off the stack before any jump.
    fn find(&mut self, item: &Node, list: &List) -> Result<Slot> {
        let to = self.register()?;
        self.scope(list.span, |compiler| {
            let (item, list) = (compiler.lasting_value(item)?, compiler.list(list)?);
            compiler.emit(Op::Find { to, item, list });
            Ok(to)
        })
    }

    /// A condition's truth as a value.
    pub(super) fn truth(&mut self, node: &Node, to: Slot) -> Result<()> {
        if let NodeKind::Compare(comparison, left, right) = &*node.kind {
            let (a, b) = self.pair(left, right)?;
            self.emit(Op::Test { comparison: *comparison, to, a, b });
            return Ok(());
        }
        let (untrue, done) = (self.label(), self.label());
        self.jump_if(node, false, untrue)?;
        self.set(to, 1);
        self.emit(Op::Jump(done));
        self.place_label(untrue);
        self.set(to, 0);
        self.place_label(done);
        Ok(())
    }

    pub(super) fn if_chain(
        &mut self,
        branches: &[(Node, Node)],
        otherwise: Option<&Node>,
        to: Slot,
    ) -> Result<()> {
        let done = self.label();
        for (number, (condition, body)) in (1..).zip(branches) {
            let next = self.label();
            self.jump_if(condition, false, next)?;
            self.evaluate_into(body, to)?;
            if number < branches.len() || otherwise.is_some() {
                self.emit(Op::Jump(done));
            }
            self.place_label(next);
        }
        if let Some(body) = otherwise {
            self.evaluate_into(body, to)?;
        }
        self.place_label(done);
        Ok(())
    }

    pub(super) fn match_arms(&mut self, subject: &Node, arms: &[Arm], to: Slot) -> Result<()> {
        let value = self.value_for_now(subject)?;
        let labels: Vec<Label> = arms.iter().map(|_| self.label()).collect();
        let mut cases = Vec::new();
        let mut fallback = Op::Fail(Failure::NoArm(value, self.sort(subject.ty)));
        for (arm, &label) in arms.iter().zip(&labels) {
            let Some(patterns) = &arm.patterns else {
                fallback = Op::Jump(label);
                break;
            };
            cases.extend(patterns.iter().map(|pattern| (pattern, label)));
        }
        match self.switch_for(&cases) {
            Some(switch) => self.switch(value, switch)?,
            None => cases
                .iter()
                .try_for_each(|&(pattern, arm)| self.jump_if_fits(value, pattern, arm))?,
        }
        self.emit(fallback);
        self.arms(labels.into_iter().zip(arms.iter().map(|arm| &arm.body)), to)
    }

    /// Bodies that each start at their label, and all go on at the same place.
    pub(super) fn arms<'n>(
        &mut self,
        arms: impl Iterator<Item = (Label, &'n Node)>,
        to: Slot,
    ) -> Result<()> {
        let done = self.label();
        for (number, (label, body)) in arms.enumerate() {
            if number > 0 {
                self.emit(Op::Jump(done));
            }
            self.place_label(label);
            self.evaluate_into(body, to)?;
        }
        self.place_label(done);
        Ok(())
    }

    pub(super) fn switch(&mut self, value: Slot, switch: Switch) -> Result<()> {
        self.emit(Op::Switch { value, table: self.code.switches.len() as u32 });
        self.nested_list_bytes += heap_bytes(&switch.targets);
        self.grow(switch.targets.len() / 16)?;
        self.code.switches.push(switch);
        Ok(())
    }

    /// A jump table, if every pattern is a plain constant and they lie close together.
    fn switch_for(&self, cases: &[(&Pattern, Label)]) -> Option<Switch> {
        let bounds = |&(Pattern { low, high }, label): &(&Pattern, Label)| {
            Some((
                self.literal_value(low)?,
                self.literal_value(high.as_ref().unwrap_or(low))?,
                label,
            ))
        };
        let mut ranges: Vec<(i64, i64, Label)> = cases.iter().map(bounds).collect::<Option<_>>()?;
        ranges.retain(|(low, high, _)| low <= high);
        let lowest = ranges.iter().map(|&(low, ..)| low).min()?;
        let spread = ranges.iter().map(|&(_, high, _)| high.abs_diff(lowest)).max()?;
        let mut targets = (spread < WIDEST_SWITCH).then(|| vec![None; spread as usize + 1])?;
        // Backwards, so that the first arm that fits has the last word.
        for &(low, high, label) in ranges.iter().rev() {
            targets[(low - lowest) as usize..=(high - lowest) as usize].fill(Some(label));
        }
        Some(Switch { lowest, targets })
    }

    /// The value of a literal or a named constant.
    pub(super) fn literal_value(&self, node: &Node) -> Option<i64> {
        match *node.kind {
            NodeKind::Literal(value) => Some(value),
            NodeKind::Constant(number) => self.known(self.constants[number]),
            _ => None,
        }
    }

    fn jump_if_fits(&mut self, value: Slot, pattern: &Pattern, arm: Label) -> Result<()> {
        self.scope(pattern.low.span, |compiler| {
            let low = compiler.value_for_now(&pattern.low)?;
            let Some(high) = &pattern.high else {
                compiler.jump_when(Comparison::EQUAL, value, low, arm);
                return Ok(());
            };
            let (high, past) = (compiler.value_for_now(high)?, compiler.label());
            compiler.jump_when(Comparison::LESS, value, low, past);
            compiler.jump_when(Comparison::AT_MOST, value, high, arm);
            compiler.place_label(past);
            Ok(())
        })
    }
}
