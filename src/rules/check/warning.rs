//! What the language allows, but is unlikely to mean what the author had in mind.

use super::checker::Checker;
use super::error::CheckError;
use super::scope::BUILT_IN_VALUES;
use crate::error::{Cause, Error};
use crate::source::Span;
use crate::wording::Message;

/// More would only repeat the same slip.
const MOST_WARNINGS: usize = 10;

#[derive(Debug, thiserror::Error)]
#[error("this stands for the kinds that the deck can hold, whatever is in it now")]
pub(super) struct OnlyKinds;

impl Cause for OnlyKinds {
    fn hint(&self) -> Option<impl Into<Message>> {
        Some("for what it holds, write `cards(...)` round it")
    }
}

#[derive(Debug, thiserror::Error)]
#[error("nobody can win and there is no `play for`, so to best play all options are equal")]
struct NoAim(String);

impl Cause for NoAim {
    fn hint(&self) -> Option<impl Into<Message>> {
        Some(format!("to play for this tally, declare `play for highest \"{}\"`", self.0))
    }
}

impl Checker<'_> {
    pub(super) fn warn(&mut self, warning: Error) {
        let warnings = &mut self.program.warnings;
        // A line of a strategy is checked once for each choice.
        let is_new = warnings.iter().all(|given| given.span() != warning.span());
        if is_new && warnings.len() < MOST_WARNINGS {
            warnings.push(warning);
        }
    }

    /// The mistake in a label such as `"total {x}"`, where `x` is a name that can be read.
    pub(super) fn interpolation(&self, label: &str, span: Span) -> Option<Error> {
        let is_a_value = |inside: &&str| {
            let name = inside.trim().split(|c: char| !c.is_alphanumeric() && c != '_').next();
            name.is_some_and(|name| {
                self.scope.get(name).is_some() || BUILT_IN_VALUES.contains(&name)
            })
        };
        let mut braced = label.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
        braced.find(is_a_value).map(|value| CheckError::Interpolated(value.to_owned()).at(span))
    }

    pub(super) fn warn_of_no_aim(&mut self) {
        let words = &self.program.words;
        let is_aimless =
            !words.has_wins && words.goal.is_none() && !self.program.choices.is_empty();
        if let Some(span) = self.first_tally.filter(|_| is_aimless) {
            self.warn(NoAim(words.tallies[0].clone()).at(span));
        }
    }

    /// Warns of each loop over a deck's kinds that never asks how many of a kind there are.
    pub(super) fn warn_of_bare_kinds(&mut self) {
        let mut spans = Vec::from_iter(self.bare_kinds.drain().map(|(_, span)| span));
        spans.sort_unstable_by_key(|span| span.range().start);
        spans.into_iter().for_each(|span| self.warn(OnlyKinds.at(span)));
    }
}
