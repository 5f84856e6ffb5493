//! The piles tab. Each answer is the command's own text.

use evenhand::piles::{self, Options, Rule, Sizes};
use evenhand::{Control, Error, Integer, report};
use serde::Deserialize;

use crate::field::{bad_input, number, require_clear, tidied};
use crate::wording::layout;

/// The most values that are shown.
const SHOWN_VALUES: usize = 1_000;

/// The tab's fields, as they were typed.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct PilesForm {
    rule: String,
    ranges: String,
    piles: String,
    modulus: String,
    position: String,
    up_to: String,
    unordered: bool,
    misere: bool,
}

impl PilesForm {
    pub(crate) fn rule(&self) -> Result<Rule, Error> {
        let rule = self.rule.trim();
        let is_a_list = rule.contains([',', '-', ' ']) && !rule.contains(char::is_alphabetic);
        if is_a_list && !rule.starts_with("0.") && !rule.starts_with("4.") {
            let hint =
                format!("to take one of these amounts, write `take:{}`", words(rule)?.join(","));
            return Err(bad_input(format!("`{rule}` is no rule"), Some(&hint)));
        }
        // In a condition, a dash is a minus.
        let Some(typed) = rule.strip_prefix("take:") else { return rule.parse() };
        let amounts =
            tidied(typed).replacen("1-pile", "1..pile", 1).replacen("1-sqrt", "1..sqrt", 1);
        // `1..3,100` is a list in the library's own spelling. `1-2,500` and `1..1,500` may be one range.
        if let Some((_, end)) = amounts.split_once("..")
            && (!typed.contains("..") || end.starts_with("1,"))
        {
            require_clear(end)?;
        }
        format!("take:{amounts}").parse()
    }

    pub(crate) fn count(&self, control: Control) -> Result<String, Error> {
        let ranges = self.ranges(number("the number of piles", &self.piles)?)?;
        let mut options = self.options(control);
        if !self.modulus.trim().is_empty() {
            // It may be far larger than the numbers of other fields.
            let small = number("the modulus", &self.modulus).ok().flatten();
            options = options
                .modulus(small.map_or_else(|| self.modulus.parse(), |it| Ok(Integer::from(it)))?);
        }
        let starts = piles::count(&self.rule()?, &ranges, &options)?;
        Ok(report::piles::starts(&starts, &layout())?.to_string())
    }

    pub(crate) fn values(&self, control: Control) -> Result<String, Error> {
        let shown = shown_sizes(&self.ranges(None)?)?;
        let values = piles::values(&self.rule()?, &shown, &self.options(control))?;
        Ok(report::piles::values(&values, &layout())?.to_string())
    }

    pub(crate) fn period(&self, control: Control) -> Result<String, Error> {
        let up_to = number("the largest pile to look at", &self.up_to)?;
        let options = up_to.into_iter().fold(self.options(control), Options::up_to);
        let period = piles::period(&self.rule()?, &options)?;
        Ok(report::piles::period(&period, &layout())?.to_string())
    }

    pub(crate) fn moves(&self, control: Control) -> Result<String, Error> {
        let sizes = words(&self.position)?;
        if sizes.iter().any(|size| size.contains("..")) {
            let message =
                format!("`{}` is no position, since it has a range", self.position.trim());
            return Err(bad_input(message, Some("give the size of each pile, such as `3 4 5`")));
        }
        let sizes: Vec<Integer> = sizes.iter().map(|it| it.parse()).collect::<Result<_, _>>()?;
        let verdict = piles::moves(&self.rule()?, sizes, &self.options(control))?;
        Ok(report::piles::verdict(&verdict, &layout())?.to_string())
    }

    fn options(&self, control: Control) -> Options {
        Options::new().control(control).misere(self.misere).unordered(self.unordered)
    }

    /// One pile for each range, or that many `piles` with the one range.
    fn ranges(&self, piles: Option<u64>) -> Result<Vec<Sizes>, Error> {
        let typed = words(&self.ranges)?;
        if piles.is_some() && typed.len() > 1 {
            let message =
                format!("“So many piles” repeats one range, but there are {}", typed.len());
            return Err(bad_input(message, Some("clear it, and give a range for each pile")));
        }
        typed.iter().map(|range| Ok(range.parse::<Sizes>()?.piles(piles.unwrap_or(1)))).collect()
    }
}

/// The numbers or ranges in a list such as `3 4 5`, `(3,4,5)` or `1-9, 1..1,000`.
fn words(text: &str) -> Result<Vec<String>, Error> {
    let text = tidied(text);
    require_clear(&text)?;
    let words = text.split(|it: char| it.is_whitespace() || ",;()[]".contains(it));
    Ok(words.filter(|word| !word.is_empty()).map(str::to_owned).collect())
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
