//! The report of one drawn deal.

use super::json::{JsonWriter, Spacing};
use super::rows::table;
use super::summary::summary;
use crate::deal::Draw;
use crate::error::Result;
use crate::report::options::{Format, Options};
use crate::report::stream::Report;

/// One drawn deal. Text has a row for each player, or if it is long for each round, and then the [`summary`]. CSV is the sheet,
/// filled in.
///
/// ```
/// use evenhand::deal::{self, Options, Problem, Sheet};
/// use evenhand::report::{self, Format};
///
/// let sheet = Sheet::read("rota.csv", "name,never,May\nAnn,Bins,\nBo,,\n")?;
/// let problem = Problem::from_sheet(sheet, &Options::new().items(["Bins", "Cook"]))?;
/// let draw = deal::draw(&problem, 7)?;
/// let csv = report::deal::draw(&draw, &report::Options::new().format(Format::Csv))?;
/// assert_eq!(csv.to_string(), "name,never,May\nAnn,Bins,Cook\nBo,,Bins\n");
/// # Ok::<(), evenhand::Error>(())
/// ```
pub fn draw<'a>(draw: &'a Draw, options: &Options) -> Result<Report<'a>> {
    let deal = draw.deal();
    Ok(Report::of_text(match options.format {
        Format::Text => format!("{}\n{}", table(deal), summary(draw, options)),
        Format::Json => JsonWriter::new(deal.problem(), Spacing::INDENTED).text(deal, Some(draw)),
        Format::Csv => deal.to_sheet().into_plain_csv(),
    }))
}
