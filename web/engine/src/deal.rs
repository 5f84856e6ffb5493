//! The deal tab.

use evenhand::deal::{self, Draw, Options, Problem, Role};
use evenhand::internal::deal::{given_cells, pasted, pasted_sheet, with_edits};
use evenhand::{Control, Error, report};
use serde::{Deserialize, Serialize};

use crate::fault::Fault;
use crate::field::number;
use crate::wording::as_labelled;

/// The tab's fields, as they were typed.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct DealForm {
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
    /// Cells that were changed in the table: the player, the round from 0, and the new text.
    edits: Vec<(String, usize, String)>,
}

/// It has either `drawn` or `fault`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct DealTable {
    headings: Vec<String>,
    players: Vec<String>,
    /// Player by player, the cells before the draw.
    given: Vec<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    drawn: Option<Drawn>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    fault: Option<Fault>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Drawn {
    /// Player by player.
    cells: Vec<Vec<String>>,
    summary: String,
    warnings: Vec<String>,
    csv: String,
    envelopes: Vec<String>,
}

impl DealForm {
    /// Once there is a table, an error comes with it, so that the cell at fault can be changed.
    pub(crate) fn draw(&self, control: Control) -> Result<DealTable, Error> {
        let options = self.options(control)?;
        let problem = match pasted_sheet(&self.players)? {
            Some(sheet) => Problem::from_sheet(sheet, &options),
            None => Problem::from_options(
                &options.clone().players(pasted(Role::Player, &self.players)?),
            ),
        }?;
        let sheet = with_edits(&problem, &self.edits);
        let mut table = DealTable {
            headings: owned(problem.headings()),
            players: problem.players().to_vec(),
            given: given_cells(&problem, &sheet).into_iter().map(owned).collect(),
            drawn: None,
            fault: None,
        };
        let seed = number("the seed", &self.seed)?.unwrap_or(0);
        let edited =
            if self.edits.is_empty() { Ok(problem) } else { Problem::from_sheet(sheet, &options) };
        match edited.and_then(|problem| deal::draw(&problem, seed)) {
            Ok(draw) => table.drawn = Some(self.drawn(&draw)),
            Err(error) => table.fault = Some(error.into()),
        }
        Ok(table)
    }

    fn drawn(&self, draw: &Draw) -> Drawn {
        let deal = draw.deal();
        let summary =
            if self.secret { report::deal::secret_summary } else { report::deal::summary };
        let warnings = deal.problem().warning_messages().iter();
        Drawn {
            cells: deal.by_player().map(|(_, items)| owned(items)).collect(),
            summary: summary(draw, &report::Options::new().wording(as_labelled)),
            warnings: warnings.map(|warning| warning.worded(as_labelled).to_string()).collect(),
            csv: deal.to_sheet().to_csv(),
            envelopes: report::deal::envelopes(deal).collect(),
        }
    }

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
            options = options.items(pasted(Role::Item, &self.items)?);
        }
        Ok(options)
    }
}

fn owned<'a>(texts: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    texts.into_iter().map(str::to_owned).collect()
}
