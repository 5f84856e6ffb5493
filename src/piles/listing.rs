//! The nim-values of a range of piles, and their period.

use dashu_int::UBig;

use super::basis::{Basis, Period};
use super::error::PilesError;
use super::maximum::root;
use super::options::Options;
use super::rule::{Kind, Rule};
use super::sizes::Sizes;
use super::values::{NimValues, is_provable};
use crate::error::{Cause, Result};
use crate::number::Integer;

/// The nim-values of a range of piles. [`values`] has an example.
#[derive(Clone, Debug)]
pub struct Values {
    lookup: Lookup,
    basis: Basis,
    pub(crate) from: UBig,
    pub(crate) last: UBig,
}

/// Where the values are found.
#[derive(Clone, Debug)]
enum Lookup {
    FromZero(NimValues),
    /// Those of the range alone.
    InRange(Vec<UBig>),
    SquareRoot,
}

impl Values {
    /// The values, from the smallest pile on.
    pub fn iter(&self) -> impl Iterator<Item = Integer> + '_ {
        let next = |pile: &UBig| (*pile < self.last).then(|| pile + 1u8);
        std::iter::successors(Some(self.from.clone()), next)
            .map(|pile| Integer(self.of(&pile).into()))
    }

    /// What they rest on.
    pub fn basis(&self) -> &Basis {
        &self.basis
    }

    /// The value at each offset in the range, if they come from a table.
    pub(crate) fn small(&self) -> Option<impl Fn(usize) -> u32 + '_> {
        let Lookup::FromZero(NimValues::Table(table)) = &self.lookup else { return None };
        let first = table.fold(&self.from).1;
        Some(move |offset| table.at(first + offset))
    }

    /// The value of a pile in the range, or with a period, of any pile.
    pub(crate) fn of(&self, pile: &UBig) -> UBig {
        match &self.lookup {
            Lookup::FromZero(values) => values.of(pile),
            Lookup::InRange(values) => {
                values[usize::try_from(pile - &self.from).expect("it is in the range")].clone()
            }
            Lookup::SquareRoot => root::value(pile),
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
    let high = sizes.high();
    let (basis, lookup) = if let Kind::Maximum(max_take) = &rule.kind {
        let listed = max_take.values(sizes, &options.control)?;
        (Basis::Recurrence, listed.map_or(Lookup::SquareRoot, Lookup::InRange))
    } else {
        let compute = if options.no_period { NimValues::each_up_to } else { NimValues::up_to };
        let nim_values = compute(&rule.kind, &high, &options.control)?;
        (nim_values.basis(), Lookup::FromZero(nim_values))
    };
    Ok(Values { basis, lookup, from: sizes.low.clone(), last: high })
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
    let unprovable = || match rule.kind {
        Kind::Wythoff => PilesError::WythoffValues.into_error(),
        Kind::FibonacciNim => PilesError::FibonacciValues.into_error(),
        Kind::Nim => PilesError::NimPeriod(rule.to_string()).into_error(),
        Kind::Maximum(_) => PilesError::Unbounded(rule.to_string()).into_error(),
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
