//! What the groups are called.

use crate::deal::input::names::{Names, OFF, Role, key, means_absent, means_away};
use crate::deal::input::options::{Options, Split};
use crate::deal::input::sheet::Sheet;
use crate::error::{Error, ErrorKind, Result};
use crate::text::counted;
use crate::wording::{Term, message};

/// Enough labels for all the players. `given` are the user's, or those that the sheet has a line for.
/// Otherwise they are those in the cells of the `rounds`, and more in the same manner.
pub(super) fn labels(
    sheet: &Sheet,
    rounds: &[usize],
    given: Option<Names>,
    split: Split,
    options: &Options,
) -> Result<Names> {
    let (wanted, is_listed) = (split.groups(sheet.rows.len()), given.is_some());
    let mut labels = given.unwrap_or_default();
    if options.items.is_some() && labels.all.len() < wanted {
        let cause = format!(
            "there are {} for {}",
            counted(labels.all.len(), "name"),
            counted(wanted, "group")
        );
        return Err(Error::new(ErrorKind::BadInput, cause)
            .with_hint(message!["give each group a name with ", Term::Items]));
    }
    for (row, &column) in sheet
        .rows
        .iter()
        .flat_map(|row| rounds.iter().map(move |it| (row, it)))
        .filter(|_| !is_listed)
    {
        let text = row.cell(column).trim();
        // A word such as `absent` is left out, so that it is asked about and not taken for a group.
        let is_a_label = !text.is_empty()
            && !means_away(text)
            && key(text) != OFF
            && (text.len() == 1 || !means_absent(text));
        if is_a_label && labels.find(text).is_none() {
            labels.add(Role::Item, text, |_| format!("cell {}", sheet.address(row, column)))?;
        }
    }
    for label in series(&labels.all) {
        if labels.all.len() >= wanted {
            break;
        } else if labels.find(&label).is_none() {
            labels.add(Role::Item, &label, |_| label.clone())?;
        }
    }
    if is_listed {
        return Ok(labels);
    }
    let stem = |label: &str| key(label.trim_end_matches(|c: char| c.is_ascii_digit()));
    labels.all.sort_by_cached_key(|label| (stem(label), label.len(), label.clone()));
    Names::listed(Role::Item, labels.all)
}

/// `Table 1`, `Table 2` and so on, or `A`, `B` and so on, if the known labels are such.
fn series(known: &[String]) -> impl Iterator<Item = String> + use<> {
    let shared = |stem: fn(&str) -> Option<&str>| {
        let first = stem(known.first()?)?;
        known.iter().all(|label| stem(label) == Some(first)).then(|| first.to_owned())
    };
    let numbered = shared(|it| {
        Some(it.trim_end_matches(|c: char| c.is_ascii_digit())).filter(|stem| stem.len() < it.len())
    });
    let lettered = shared(|it| {
        it.strip_suffix(|c: char| c.is_ascii_uppercase())
            .filter(|stem| stem.is_empty() || stem.ends_with(' '))
    });
    let letters = lettered
        .into_iter()
        .flat_map(|stem| ('A'..='Z').map(move |letter| format!("{stem}{letter}")));
    let stem = numbered.unwrap_or_else(|| "Group ".to_owned());
    letters.chain((1..).map(move |number: u32| format!("{stem}{number}")))
}
