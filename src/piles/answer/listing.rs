//! The nim-values of a range of piles, and their period.

use dashu_int::UBig;

use crate::error::{Cause, Result};
use crate::number::Integer;
use crate::piles::basis::{Basis, Period};
use crate::piles::error::PilesError;
use crate::piles::question::kind::RuleKind;
use crate::piles::question::options::Options;
use crate::piles::question::rule::Rule;
use crate::piles::question::sizes::Sizes;
use crate::piles::values::maximum_nim::root;
use crate::piles::values::nim_values::{NimValues, is_provable};

/// The nim-values of a range of piles. [`values`] has an example.
#[derive(Clone, Debug)]
pub struct Values {
    lookup: ValueLookup,
    basis: Basis,
    pub(crate) sizes: Sizes,
}

/// Where the values are found.
#[derive(Clone, Debug)]
enum ValueLookup {
    FromZero(NimValues),
    /// The values of the range alone, for `take:1..pile/K`.
    InRange(Vec<UBig>),
    /// The formula for `take:1..sqrt(pile)`.
    SquareRoot,
}

impl Values {
    /// The values, from the smallest pile on.
    pub fn iter(&self) -> impl Iterator<Item = Integer> + '_ {
        self.sizes.each().map(|pile| Integer(self.of(&pile).into()))
    }

    /// What they rest on.
    pub fn basis(&self) -> &Basis {
        &self.basis
    }

    /// If the values come from a table, a quick way from an offset in the range to its value.
    pub(crate) fn table_lookup(&self) -> Option<impl Fn(usize) -> u32 + '_> {
        let ValueLookup::FromZero(NimValues::Table(table)) = &self.lookup else { return None };
        let first = table.reduce(&self.sizes.low).1;
        Some(move |offset| table.at(first + offset))
    }

    /// The value of a pile in the range, or with a period, of any pile.
    pub(crate) fn of(&self, pile: &UBig) -> UBig {
        match &self.lookup {
            ValueLookup::FromZero(values) => values.of(pile),
            ValueLookup::InRange(values) => {
                values[usize::try_from(pile - &self.sizes.low).expect("it is in the range")].clone()
            }
            ValueLookup::SquareRoot => root::value(pile),
        }
    }
}

/// The nim-value of each pile in the range: the least number that is the value of no position one
/// move away.
///
/// ```
/// use evenhand::piles::{self, Options};
///
/// let values = piles::values(&"kayles".parse()?, &"0..4".parse()?, &Options::new())?;
/// assert!(values.iter().eq([0, 1, 2, 3, 1].map(Into::into)));
/// # Ok::<(), evenhand::Error>(())
/// ```
///
/// # Errors
///
/// For `wythoff` and `fibonacci-nim`, or if a limit is reached.
pub fn values(rule: &Rule, sizes: &Sizes, options: &Options) -> Result<Values> {
    let high = sizes.largest();
    let (basis, lookup) = if let RuleKind::MaximumNim(max_take) = &rule.kind {
        let listed = max_take.values(sizes, &options.control)?;
        (Basis::Recurrence, listed.map_or(ValueLookup::SquareRoot, ValueLookup::InRange))
    } else {
        let compute = if options.no_period { NimValues::without_period } else { NimValues::up_to };
        let nim_values = compute(&rule.kind, &high, &options.control)?;
        (nim_values.basis(), ValueLookup::FromZero(nim_values))
    };
    Ok(Values { basis, lookup, sizes: sizes.clone() })
}

/// The proven period of the nim-values. They are computed only until it is proven.
///
/// ```
/// use evenhand::ErrorKind;
/// use evenhand::piles::{self, Options};
///
/// let (kayles, options) = ("kayles".parse()?, Options::new());
/// assert_eq!(piles::period(&kayles, &options)?.start(), &71.into());
/// assert_eq!(piles::period(&kayles, &options.up_to(100)).unwrap_err().kind(), ErrorKind::Limit);
/// # Ok::<(), evenhand::Error>(())
/// ```
///
/// # Errors
///
/// For `wythoff` and `fibonacci-nim`. If no proof is found, the error is a [`Limit`](crate::ErrorKind::Limit).
pub fn period(rule: &Rule, options: &Options) -> Result<Period> {
    rule.kind.check_has_values()?;
    let unprovable = || match rule.kind {
        RuleKind::Nim => PilesError::NimPeriod(rule.to_string()).into_error(),
        RuleKind::MaximumNim(_) => PilesError::Unbounded(rule.to_string()).into_error(),
        _ => PilesError::Unprovable(rule.to_string()).into_error(),
    };
    if !is_provable(&rule.kind) {
        return Err(unprovable());
    }
    match NimValues::periodic(&rule.kind, options.up_to, &options.control)?.basis() {
        Basis::Period(period) => Ok(period),
        _ => Err(unprovable()),
    }
}
