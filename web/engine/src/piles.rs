//! The piles tab. Each answer is the command's own text.

use evenhand::piles::{self, Options, Sizes};
use evenhand::{Control, Error, Integer, report};
use serde::Deserialize;

use crate::field::{bad_input, number};

/// The most values that are shown.
const SHOWN_VALUES: usize = 1_000;

/// The tab's fields, as they were typed.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PilesForm {
    rule: String,
    ranges: String,
    piles: String,
    modulus: String,
    position: String,
    unordered: bool,
    misere: bool,
}

impl PilesForm {
    pub(crate) fn count(&self, control: Control) -> Result<String, Error> {
        let ranges = self.ranges(number("the number of piles", &self.piles)?)?;
        let mut options = self.options(control);
        if !self.modulus.trim().is_empty() {
            options = options.modulus(self.modulus.parse::<Integer>()?);
        }
        let starts = piles::count(&self.rule.parse()?, &ranges, &options)?;
        Ok(report::piles::starts(&starts, &report::Options::new())?.to_string())
    }

    pub(crate) fn values(&self, control: Control) -> Result<String, Error> {
        let shown = shown_sizes(&self.ranges(None)?)?;
        let values = piles::values(&self.rule.parse()?, &shown, &self.options(control))?;
        Ok(report::piles::values(&values, &report::Options::new())?.to_string())
    }

    pub(crate) fn period(&self, control: Control) -> Result<String, Error> {
        let period = piles::period(&self.rule.parse()?, &self.options(control))?;
        Ok(report::piles::period(&period, &report::Options::new())?.to_string())
    }

    pub(crate) fn moves(&self, control: Control) -> Result<String, Error> {
        let sizes = words(&self.position).into_iter().map(|size| size.parse());
        let sizes: Vec<Integer> = sizes.collect::<Result<_, _>>()?;
        let verdict = piles::moves(&self.rule.parse()?, sizes, &self.options(control))?;
        Ok(report::piles::verdict(&verdict, &report::Options::new())?.to_string())
    }

    fn options(&self, control: Control) -> Options {
        Options::new().control(control).misere(self.misere).unordered(self.unordered)
    }

    /// One pile for each range, or that many `piles` with the one range.
    fn ranges(&self, piles: Option<u64>) -> Result<Vec<Sizes>, Error> {
        let typed = words(&self.ranges);
        if piles.is_some() && typed.len() > 1 {
            let message =
                format!("“So many piles” repeats one range, but there are {}", typed.len());
            return Err(bad_input(message, Some("clear it, and give a range for each pile")));
        }
        typed.iter().map(|range| Ok(range.parse::<Sizes>()?.piles(piles.unwrap_or(1)))).collect()
    }
}

/// Splits at spaces, but not at those round a range's dots, and not at a bare comma as in `1,000`.
fn words(text: &str) -> Vec<String> {
    let tight = text.split("..").map(str::trim).collect::<Vec<_>>().join("..");
    tight.split_whitespace().map(|word| word.trim_end_matches(',')).map(str::to_owned).collect()
}

/// The sizes from the smallest in the ranges to the largest, as far as they are shown.
fn shown_sizes(ranges: &[Sizes]) -> Result<Sizes, Error> {
    let (low, high) = (ranges.iter().map(Sizes::low).min(), ranges.iter().map(Sizes::high).max());
    let Some((low, high)) = low.zip(high) else {
        return Err(bad_input("there is no range".to_owned(), None));
    };
    let last_shown = Sizes::new(&low, &high)?.iter().nth(SHOWN_VALUES - 1);
    Sizes::new(low, last_shown.unwrap_or(high))
}
