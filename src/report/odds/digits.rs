//! Figures in decimal, with no digit that their error does not support.

use dashu_base::Abs;
use dashu_int::IBig;

use crate::odds::{Figure, Measure, Method};

const MOST_PLACES: usize = 9;

fn unit(places: usize) -> IBig {
    IBig::from(10).pow(places)
}

/// Writes a number of units of the last place.
fn written(units: IBig, places: usize) -> String {
    let sign = if units < IBig::ZERO { "-" } else { "" };
    let digits = format!("{:01$}", units.abs(), places + 1);
    let (whole, fraction) = digits.split_at(digits.len() - places);
    format!("{sign}{whole}{}{fraction}", if places > 0 { "." } else { "" })
}

/// The figure times `scale`, if every value that it can have rounds to the same.
fn certain(figure: &Figure, scale: u8, places: usize) -> Option<String> {
    let [low, high] =
        [figure.low(), figure.high()].map(|end| (end * unit(places) * IBig::from(scale)).round());
    (low == high).then(|| written(low, places))
}

/// The places down to the first digit of the error of the figure times `scale`.
fn places_told(figure: &Figure, scale: u8) -> usize {
    let is_told =
        |&places: &usize| figure.error() * f64::from(scale) * 10f64.powi(places as i32) >= 2.0;
    (0..MOST_PLACES).find(is_told).unwrap_or(MOST_PLACES)
}

/// The figure times `scale` and a margin that covers its error, in units of the last place.
fn with_margin(figure: &Figure, scale: u8, places: usize) -> (IBig, IBig) {
    // A margin of many digits leaves the last of the whole ones untold too.
    let untold = (figure.error() * f64::from(scale) / 2.0).log10().floor().max(0.0) as usize;
    let [low, middle, high] = [figure.low(), figure.middle(), figure.high()]
        .map(|end| end * unit(places) * IBig::from(scale) / unit(untold));
    let shown = middle.round();
    let margin = (high.ceil() - &shown).max(&shown - low.floor());
    (shown * unit(untold), margin * unit(untold))
}

/// The figure times `scale`, to about two places, if that many are proven.
fn proven(figure: &Figure, method: Method, scale: u8) -> Option<String> {
    // A figure on the edge between two roundings is certain with one more place.
    let is_proven = method != Method::Simulated || figure.error() == 0.0;
    let mut places = [2, 3, 1, 0].into_iter().filter(|_| is_proven);
    places.find_map(|places| certain(figure, scale, places))
}

fn scaled(figure: &Figure, method: Method, scale: u8) -> String {
    proven(figure, method, scale).unwrap_or_else(|| {
        let places = places_told(figure, scale);
        let (value, margin) = with_margin(figure, scale, places);
        format!("{} ± {}", written(value, places), written(margin, places))
    })
}

pub(super) fn mean(figure: &Figure, method: Method) -> String {
    scaled(figure, method, 1)
}

/// The times in 100 games, from a mean for one. Only what never happens shows as 0.
pub(super) fn per_hundred(times: &Figure, method: Method) -> String {
    let text = scaled(times, method, 100);
    if text == "0.00" && !times.is(0) { "<0.01".to_owned() } else { text }
}

/// A share of the wins, or points.
pub(super) fn standing(figure: &Figure, method: Method, measure: Measure) -> String {
    if measure == Measure::Wins { percent(figure, method) } else { mean(figure, method) }
}

/// A difference between two of those, which may be below 0.
pub(super) fn difference(figure: &Figure, method: Method, measure: Measure) -> String {
    match measure {
        Measure::Wins => scaled(figure, method, 100).replace(" ±", "% ±") + "%",
        Measure::HighestPoints | Measure::LowestPoints => mean(figure, method),
    }
}

/// Only what is known to be impossible shows as 0%, and only what is known to be certain as 100%.
pub(super) fn percent(chance: &Figure, method: Method) -> String {
    match proven(chance, method, 100).as_deref() {
        Some("0.00") if !chance.is(0) => "<0.01%".to_owned(),
        Some("100.00") if !chance.is(1) => ">99.99%".to_owned(),
        Some(text) => format!("{text}%"),
        None => rough_percent(chance),
    }
}

/// `38% ± 5%`, or where that would reach past 0 or 100%, `2% (0% to 9%)`.
fn rough_percent(chance: &Figure) -> String {
    let places = places_told(chance, 100);
    let (whole, percent) = (unit(places + 2), |units| written(units, places) + "%");
    let (value, margin) = with_margin(chance, 100, places);
    if margin <= value && &value + &margin <= whole {
        return format!("{} ± {}", percent(value), percent(margin));
    }
    let [low, middle, high] =
        [chance.low(), chance.middle(), chance.high()].map(|end| end * &whole);
    let [low, middle, high] =
        [low.floor().max(IBig::ZERO), middle.round(), high.ceil().min(whole)].map(percent);
    format!("{middle} ({low} to {high})")
}

/// The fraction, or as many places as are proven.
pub(super) fn in_full(figure: &Figure, method: Method) -> String {
    match (figure.exact(), method) {
        (Some(exact), _) => exact.to_string(),
        (None, Method::Simulated) => String::new(),
        (None, _) => (4..=MOST_PLACES)
            .rev()
            .find_map(|places| certain(figure, 1, places))
            .unwrap_or_default(),
    }
}

/// One digit that is not below the bound, as in `3e-11`.
pub(super) fn bound(error: f64) -> String {
    let exponent = error.max(f64::MIN_POSITIVE).log10().floor() as i32;
    let candidates = (exponent - 1..)
        .flat_map(|exponent| (1..10).map(move |digit| format!("{digit}e{exponent}")));
    let mut enough =
        candidates.filter(|text| text.parse().is_ok_and(|number: f64| number >= error));
    enough.next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_digit_goes_beyond_the_error() {
        let bounded = |value, error| mean(&Figure::near(value, error), Method::Bounded);
        assert_eq!(bounded(-12.3449, 1e-9), "-12.34");
        assert_eq!(bounded(12.345, 1e-9), "12.345");
        assert_eq!(bounded(12.31, 0.02), "12.3");
        assert_eq!(bounded(1234.4, 30.0), "1230 ± 40");
        assert_eq!(percent(&Figure::near(0.50791, 0.00131), Method::Simulated), "50.79% ± 0.14%");
        assert_eq!(percent(&Figure::near(1.0, 1e-12), Method::Bounded), ">99.99%");
        assert_eq!(percent(&Figure::near(0.02, 0.063), Method::Simulated), "2% (0% to 9%)");
        assert_eq!(percent(&Figure::sure(0.0).widened_to(1e-12), Method::Bounded), "0.00%");
        assert_eq!(in_full(&Figure::near(0.123_456_789_12, 3e-8), Method::Bounded), "0.1234568");
        assert_eq!([3e-11, 3.1e-11, 9.5e-10].map(bound), ["3e-11", "4e-11", "1e-9"]);
    }
}
