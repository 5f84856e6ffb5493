//! The deal tab.

use evenhand::deal::{self, Options, Problem, Sheet};
use evenhand::internal::deal::{self as names, Edit, Role, given_cells, with_edits};
use evenhand::report::deal as report;
use evenhand::{Control, Error};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::number;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Form {
    /// Names, or a whole sheet.
    players: String,
    items: String,
    rounds: String,
    from: String,
    keep: String,
    seed: String,
    each_other: bool,
    no_mutual: bool,
    one_loop: bool,
    sit_out: bool,
    repeat: bool,
    secret: bool,
    /// Cells that were changed in the table: the player, the round, and the new text.
    edits: Vec<(String, usize, String)>,
}

impl Form {
    fn options(&self, control: Control) -> Result<Options, Error> {
        let size = |number: u64| usize::try_from(number).unwrap_or(usize::MAX);
        let kept = self.keep.split(',').map(str::trim).filter(|heading| !heading.is_empty());
        let first = Some(self.from.trim()).filter(|first| !["", "0"].contains(first));
        let mut options = (kept.fold(Options::new(), Options::keep))
            .first_round(first.unwrap_or("1"))
            .each_other(self.each_other)
            .no_mutual(self.each_other && self.no_mutual)
            .one_loop(self.each_other && self.one_loop)
            .sit_out(self.sit_out)
            .repeat(self.repeat)
            .control(control);
        options = number("the number of rounds", &self.rounds)?
            .map(size)
            .into_iter()
            .fold(options, Options::rounds);
        if !self.each_other && !self.items.trim().is_empty() {
            options = options.items(names::pasted(Role::Item, &self.items)?);
        }
        Ok(options)
    }

    /// Once there is a table, an error comes with it, so that the cell at fault can be changed.
    pub(crate) fn draw(&self, control: Control) -> Result<Value, Error> {
        let options = self.options(control)?;
        let (problem, options) = match names::pasted_sheet(&self.players)? {
            Some(sheet) => (Problem::from_sheet(sheet, &options)?, options),
            None => {
                let players = names::pasted(Role::Player, &self.players)?;
                (Problem::from_options(&options.clone().players(players))?, options)
            }
        };
        let edits: Vec<Edit<'_>> = self
            .edits
            .iter()
            .map(|(player, round, text)| (&player[..], *round, &text[..]))
            .collect();
        let sheet: Sheet = with_edits(&problem, &edits);
        let mut table = json!({
            "headings": problem.headings().collect::<Value>(),
            "players": problem.players(),
            "given": given_cells(&problem, &sheet),
        });
        let seed = number("the seed", &self.seed)?.unwrap_or(0);
        let edited =
            if edits.is_empty() { Ok(problem) } else { Problem::from_sheet(sheet, &options) };
        match edited.and_then(|problem| deal::draw(&problem, seed)) {
            Ok(draw) => {
                let deal = draw.deal();
                table["drawn"] = json!({
                    "cells": deal.by_player().map(|(_, items)| items).collect::<Value>(),
                    "summary": report::deal_summary(&draw, self.secret),
                    "warnings": deal.problem().warnings(),
                    "csv": deal.to_sheet().to_csv(),
                    "envelopes": report::reveals(deal).collect::<Value>(),
                });
            }
            Err(error) => table["fault"] = json!(crate::fault::Fault::from(error)),
        }
        Ok(table)
    }
}
