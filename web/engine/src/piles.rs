//! The piles tab. Each answer is the command's own text.

use evenhand::internal::ranges;
use evenhand::piles::{self, Options, Sizes};
use evenhand::report::{Format, piles as report};
use evenhand::{Control, Error, Integer};
use serde::Deserialize;
use serde_json::Value;

use crate::{bad_input, number};

/// The most values that are shown.
const SHOWN_VALUES: u64 = 1_000;

#[derive(Deserialize)]
pub(crate) struct Form {
    rule: String,
    ranges: String,
    piles: String,
    modulus: String,
    position: String,
    unordered: bool,
    misere: bool,
}

/// A range may have spaces round its dots. A bare comma parts nothing, or `1,000` would be two.
fn words(text: &str) -> Vec<String> {
    let tight = text.split("..").map(str::trim).collect::<Vec<_>>().join("..");
    tight.split_whitespace().map(|word| word.trim_end_matches(',')).map(str::to_owned).collect()
}

impl Form {
    fn options(&self, control: Control) -> Options {
        Options::new().control(control).misere(self.misere).unordered(self.unordered)
    }

    pub(crate) fn count(&self, control: Control) -> Result<Value, Error> {
        let ranges =
            ranges::read(&words(&self.ranges), number("the number of piles", &self.piles)?)?;
        let modulus = (!self.modulus.trim().is_empty()).then(|| self.modulus.parse::<Integer>());
        let options =
            modulus.transpose()?.into_iter().fold(self.options(control), Options::modulus);
        let starts = piles::count(&self.rule.parse()?, &ranges, &options)?;
        Ok(report::starts(&starts, &options, Format::Text).into())
    }

    pub(crate) fn values(&self, control: Control) -> Result<Value, Error> {
        let ranges: Vec<Sizes> = ranges::read(&words(&self.ranges), None)?;
        let shown = ranges::first_sizes(&ranges, SHOWN_VALUES);
        let shown = shown.ok_or_else(|| bad_input("there is no range".to_owned(), None))?;
        let (rule, mut text) = (self.rule.parse()?, String::new());
        let compute = |sizes: &_| piles::values(&rule, sizes, &self.options(control));
        report::values::<Error>(&shown, Format::Text, compute, |piece| {
            text.push_str(piece);
            Ok(())
        })?;
        Ok(text.into())
    }

    pub(crate) fn period(&self, control: Control) -> Result<Value, Error> {
        let period = piles::period(&self.rule.parse()?, &self.options(control))?;
        Ok(report::period(&period, Format::Text).into())
    }

    pub(crate) fn moves(&self, control: Control) -> Result<Value, Error> {
        let sizes = words(&self.position)
            .iter()
            .map(|size| size.parse())
            .collect::<Result<Vec<Integer>, _>>()?;
        let options = self.options(control);
        let verdict = piles::moves(&self.rule.parse()?, sizes, &options)?;
        Ok(report::verdict(&verdict, &options, Format::Text).into())
    }
}
