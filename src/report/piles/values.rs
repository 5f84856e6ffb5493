//! The report of nim-values, which can be too many to hold as one string.

use std::io::{self, Write};

use dashu_int::UBig;

use super::digits::{push_number, value_writer, within_limit, write_if_full};
use super::grid::ValueGrid;
use crate::error::{Cause, Result};
use crate::limits::{Limit, PILE};
use crate::piles::{Rule, Sizes, Values};
use crate::report::{Format, Options, Report};

/// The nim-value of each pile. Text leaves out the rows that only repeat a period.
///
/// ```
/// use evenhand::piles;
/// use evenhand::report::{self, Format};
///
/// let values = piles::values(&"kayles".parse()?, &"3..5".parse()?, &piles::Options::new())?;
/// let csv = report::piles::values(&values, &report::Options::new().format(Format::Csv))?;
/// assert_eq!(csv.to_string(), "pile,value\n3,3\n4,1\n5,4\n");
/// # Ok::<(), evenhand::Error>(())
/// ```
///
/// # Errors
///
/// If they are too many to list. [`check_values`] can tell that before they are computed.
pub fn values<'a>(values: &'a Values, options: &Options) -> Result<Report<'a>> {
    Ok(match options.format {
        Format::Text => {
            let grid = ValueGrid::new(values)?;
            Report::new(move |out| grid.write(out))
        }
        Format::Json => {
            let count = within_limit(values.sizes.len(), values)?;
            Report::new(move |out| write_json(values, count, out))
        }
        Format::Csv => {
            let count = within_limit(values.sizes.len(), values)?;
            Report::new(move |out| write_csv(values, count, out))
        }
    })
}

/// Tells at once if a report of these [`values`] is sure to be refused, since computing them can
/// take long. One that passes may still be refused once the values are known.
///
/// ```
/// use evenhand::report::{self, Format};
///
/// let (rule, sizes) = ("kayles".parse()?, "0..10^18".parse()?);
/// let text = report::Options::new();
/// assert!(report::piles::check_values(&rule, &sizes, &text).is_ok());
/// assert!(report::piles::check_values(&rule, &sizes, &text.format(Format::Csv)).is_err());
/// # Ok::<(), evenhand::Error>(())
/// ```
///
/// # Errors
///
/// If the rule has no nim-values, or the sizes are too many for a format that lists them all.
pub fn check_values(rule: &Rule, sizes: &Sizes, options: &Options) -> Result<()> {
    rule.kind.check_has_values()?;
    if options.format != Format::Text && sizes.len() > UBig::from(PILE + 1) {
        return Err(Limit::ListedValues.into_error());
    }
    Ok(())
}

/// The shape of `ValuesJson`, on one line. It is written by hand because it holds only digits and
/// can run to hundreds of megabytes. A test keeps the two alike.
fn write_json(values: &Values, count: usize, out: &mut dyn Write) -> io::Result<()> {
    let push_value = value_writer(values);
    let mut text = format!("{{\"from\": \"{}\", \"values\": [", values.sizes.low);
    for at in 0..count {
        text.push_str(if at == 0 { "\"" } else { "\", \"" });
        push_value(&mut text, at);
        write_if_full(&mut text, out)?;
    }
    text.push_str("\"]}\n");
    out.write_all(text.as_bytes())
}

fn write_csv(values: &Values, count: usize, out: &mut dyn Write) -> io::Result<()> {
    let push_value = value_writer(values);
    let mut text = "pile,value\n".to_owned();
    for at in 0..count {
        push_number(&mut text, &(&values.sizes.low + at));
        text.push(',');
        push_value(&mut text, at);
        text.push('\n');
        write_if_full(&mut text, out)?;
    }
    out.write_all(text.as_bytes())
}

/// Fails, as the report does, if the values are too many to list.
#[cfg(feature = "serde")]
impl serde::Serialize for Values {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use crate::report::json::{AsString, Items};

        #[derive(serde::Serialize)]
        struct ValuesJson<'a, V> {
            from: AsString<&'a UBig>,
            values: V,
        }

        let count = within_limit(self.sizes.len(), self).map_err(serde::ser::Error::custom)?;
        let value = |at: usize| AsString(self.of(&(&self.sizes.low + at)));
        let values = Items(|| (0..count).map(value));
        ValuesJson { from: AsString(&self.sizes.low), values }.serialize(serializer)
    }
}
