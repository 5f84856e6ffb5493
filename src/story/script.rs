//! A game's rolls, cards and choices, typed out in order.

use std::collections::BTreeSet;

use super::guide::Guide;
use crate::error::{Cause, Error, Result};
use crate::rules::{Fork, Machine};
use crate::text::{grouped, listed};
use crate::wording::Message;

/// A prompt with more outcomes than this is cut short.
const MOST_LISTED: usize = 20;

#[derive(Debug, thiserror::Error)]
enum ScriptError {
    #[error("entry {number} of the script, `{entry}`, cannot come up here")]
    NoFit { number: usize, entry: String, prompt: String },
    #[error("entry {number} of the script, `{entry}`, could mean {meanings}")]
    Ambiguous { number: usize, entry: String, meanings: String },
    #[error("the game is over before entry {number} of the script, `{entry}`")]
    LeftOver { number: usize, entry: String },
}

impl Cause for ScriptError {
    fn hint(&self) -> Option<impl Into<Message>> {
        Some(match self {
            Self::NoFit { prompt, .. } => prompt.clone(),
            Self::Ambiguous { .. } => "type more of the name".to_owned(),
            Self::LeftOver { .. } => "a choice with only one option takes no entry".to_owned(),
        })
    }
}

#[derive(Debug)]
pub(crate) struct Script<'s> {
    entries: Vec<&'s str>,
    used: usize,
    /// How many were used when the latest fork came up.
    used_before_fork: usize,
}

impl<'s> Script<'s> {
    pub(crate) fn new(text: &'s str) -> Self {
        let entries = text.split(|c: char| c == ',' || c.is_whitespace());
        Self {
            entries: entries.filter(|entry| !entry.is_empty()).collect(),
            used: 0,
            used_before_fork: 0,
        }
    }

    /// Whether it gave only some of the values of the choice at which it stopped.
    pub(crate) fn is_mid_choice(&self) -> bool {
        self.used > self.used_before_fork
    }

    pub(crate) fn is_used_up(&self) -> bool {
        self.used == self.entries.len()
    }

    fn next_entry(&mut self) -> Option<&'s str> {
        let entry = self.entries.get(self.used)?;
        self.used += 1;
        Some(entry)
    }

    fn no_fit(&self, entry: &str, machine: &Machine<'_>) -> Error {
        let (number, entry) = (self.used, entry.to_owned());
        ScriptError::NoFit { number, entry, prompt: prompt(machine) }.into_error()
    }

    /// The name that the entry stands for: itself, or else the only one that it starts.
    fn meaning(
        &self,
        entry: &str,
        names: impl Iterator<Item = String> + Clone,
    ) -> Result<Option<String>> {
        let lower = entry.to_lowercase();
        let readings: [&dyn Fn(&str) -> bool; 4] = [
            &|name| name == entry,
            &|name| name.to_lowercase() == lower,
            &|name| name.starts_with(entry),
            &|name| name.to_lowercase().starts_with(&lower),
        ];
        let is_number = entry.parse::<i64>().is_ok() || entry == "-";
        for fits in &readings[..if is_number { 1 } else { readings.len() }] {
            let mut meanings = BTreeSet::new();
            meanings.extend(names.clone().filter(|name| fits(name)));
            match meanings.len() {
                0 => {}
                1 => return Ok(meanings.pop_first()),
                _ => {
                    let (entry, meanings) = (entry.to_owned(), listed(meanings, "or"));
                    let ambiguous = ScriptError::Ambiguous { number: self.used, entry, meanings };
                    return Err(ambiguous.into_error());
                }
            }
        }
        Ok(None)
    }
}

impl Guide for Script<'_> {
    fn pick(&mut self, machine: &Machine<'_>) -> Result<Option<u64>> {
        self.used_before_fork = self.used;
        if !takes_entry(machine) {
            return Ok(Some(0));
        }
        // A range can be far too long to list.
        if let Some((low, high)) = machine.number_range() {
            let Some(entry) = self.next_entry() else { return Ok(None) };
            return match entry.parse::<i64>() {
                Ok(number) if (low..=high).contains(&number) => Ok(Some(number.abs_diff(low))),
                _ => Err(self.no_fit(entry, machine)),
            };
        }
        let mut candidates: Vec<u32> = possible(machine).collect();
        for part in 0..machine.entries(candidates[0].into()).len() {
            let Some(entry) = self.next_entry() else { return Ok(None) };
            let name_of = |&branch: &u32| machine.entries(branch.into()).swap_remove(part);
            let name = self.meaning(entry, candidates.iter().map(name_of))?;
            let name = name.ok_or_else(|| self.no_fit(entry, machine))?;
            candidates.retain(|branch| name_of(branch) == name);
        }
        Ok(Some(candidates[0].into()))
    }

    fn finish(&mut self) -> Result<()> {
        match self.next_entry() {
            Some(entry) => {
                Err(ScriptError::LeftOver { number: self.used, entry: entry.to_owned() }
                    .into_error())
            }
            None => Ok(()),
        }
    }
}

/// Every roll and draw takes an entry, but a choice with one option takes none.
pub(super) fn takes_entry(machine: &Machine<'_>) -> bool {
    machine.fork() != Fork::Choice || machine.branches() > 1
}

/// Each branch that can be taken. There is at least one, and unless they are a range of numbers,
/// the limit on values keeps them within 32 bits.
fn possible(machine: &Machine<'_>) -> impl Iterator<Item = u32> {
    (0..machine.branches() as u32).filter(|&branch| machine.weight(branch.into()) > 0)
}

/// What the fork needs, as in "seat 2 is to draw Green or Red".
pub(super) fn prompt(machine: &Machine<'_>) -> String {
    let outcomes = match machine.number_range() {
        Some((low, high)) => format!("{low}..{high}"),
        None => {
            // There can be a million, so only those that are shown are spelled out.
            let count = possible(machine).count();
            let shown = if count > MOST_LISTED { MOST_LISTED - 2 } else { count };
            let spelled = |branch: u32| machine.entries(branch.into()).join(" ");
            let rest = (shown < count).then(|| format!("{} more", grouped(count - shown)));
            listed(possible(machine).take(shown).map(spelled).chain(rest), "or")
        }
    };
    format!("seat {} is to {} {outcomes}", machine.ring().me(), machine.verb())
}
