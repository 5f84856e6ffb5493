//! A game's rolls, cards and choices, typed out in order.

use std::collections::BTreeSet;

use super::guide::Guide;
use crate::error::{Cause, Error, Result};
use crate::rules::{Branch, Fork, Machine};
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

    /// How many of each kind an entry such as `1+1+4` or `30*Coin` has, if it names only these.
    fn cards(&self, entry: &str, names: &[String]) -> Result<Option<Vec<i64>>> {
        let mut counts = vec![0i64; names.len()];
        if entry.eq_ignore_ascii_case("none") && !names.iter().any(|name| name == entry) {
            return Ok(Some(counts));
        }
        for card in entry.split('+').filter(|card| !card.is_empty()) {
            let (times, card) = card.split_once('*').unwrap_or(("1", card));
            let name = self.meaning(card, names.iter().cloned())?;
            let kind = names.iter().position(|it| Some(it) == name.as_ref());
            let (Some(kind), Ok(times @ 0..)) = (kind, times.parse()) else { return Ok(None) };
            counts[kind] = counts[kind].saturating_add(times);
        }
        Ok(Some(counts))
    }
}

/// The branch that gives just these cards, at a fork whose branches are several each.
fn with_cards(counts: Vec<i64>, machine: &Machine<'_>) -> Option<Branch> {
    if machine.fork() == Fork::Pool {
        return machine.pool().can_give(&counts).then_some(Branch::Cards(counts));
    }
    let has_them = |&branch: &u64| machine.cards_of(branch).is_some_and(|cards| cards == counts);
    (0..machine.branches()).find(has_them).map(Branch::Number)
}

impl Guide for Script<'_> {
    fn pick(&mut self, machine: &Machine<'_>) -> Result<Option<Branch>> {
        self.used_before_fork = self.used;
        if !takes_entry(machine) {
            return Ok(Some(Branch::Number(0)));
        }
        if let Some(names) = machine.card_names() {
            let Some(entry) = self.next_entry() else { return Ok(None) };
            let branch = self.cards(entry, &names)?.and_then(|it| with_cards(it, machine));
            return branch.map(Some).ok_or_else(|| self.no_fit(entry, machine));
        }
        // A range can be far too long to list.
        if let Some((low, high)) = machine.number_range() {
            let Some(entry) = self.next_entry() else { return Ok(None) };
            return match entry.parse::<i64>() {
                Ok(number) if (low..=high).contains(&number) => {
                    Ok(Some(Branch::Number(number.abs_diff(low))))
                }
                _ => Err(self.no_fit(entry, machine)),
            };
        }
        let mut candidates: Vec<u32> = possible(machine);
        for part in 0..machine.entries(candidates[0].into()).len() {
            let Some(entry) = self.next_entry() else { return Ok(None) };
            let name_of = |&branch: &u32| machine.entries(branch.into()).swap_remove(part);
            let name = self.meaning(entry, candidates.iter().map(name_of))?;
            let name = name.ok_or_else(|| self.no_fit(entry, machine))?;
            candidates.retain(|branch| name_of(branch) == name);
        }
        Ok(Some(Branch::Number(candidates[0].into())))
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

/// Each branch that a script can take, where it need not follow a strategy. There is at least one,
/// and unless they are a range or a pool, the limit on values keeps them within 32 bits.
fn possible(machine: &Machine<'_>) -> Vec<u32> {
    match machine.fork() {
        Fork::Choice => machine.distinct_options().map(|branch| branch as u32).collect(),
        _ => (0..machine.branches() as u32).filter(|&it| machine.weight(it.into()) > 0).collect(),
    }
}

/// What the fork needs, as in "seat 2 is to draw Green or Red".
pub(super) fn prompt(machine: &Machine<'_>) -> String {
    let outcomes = match machine.number_range() {
        Some((low, high)) => format!("{low}..{high}"),
        None if machine.fork() == Fork::Pool => pool_results(machine),
        None => {
            // There can be a million, so only those that are shown are spelled out.
            let possible = possible(machine);
            let count = possible.len();
            let shown = if count > MOST_LISTED { MOST_LISTED - 2 } else { count };
            let spelled = |&branch: &u32| machine.entries(branch.into()).join(" ");
            let rest = (shown < count).then(|| format!("{} more", grouped(count - shown)));
            listed(possible[..shown].iter().map(spelled).chain(rest), "or")
        }
    };
    format!("seat {} is to {} {outcomes}", machine.actor(), machine.verb())
}

/// `3 of Red or Green, written as in Red+Red+Green`.
fn pool_results(machine: &Machine<'_>) -> String {
    let (pool, example) = (machine.pool(), machine.entries(0).concat());
    if pool.results() == 1 {
        return example;
    }
    let names = machine.card_names().into_iter().flatten().enumerate();
    let kinds = listed(names.filter(|&(kind, _)| pool.most(kind) > 0).map(|it| it.1), "and");
    format!("{} from {kinds}, written as in {example}", pool.count())
}
