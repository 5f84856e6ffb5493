//! What a cell of a league's sheet holds: an opponent, and mostly a venue, as in `Rovers (H)`.

use super::names::{Names, Role, key};
use crate::error::{Error, ErrorKind, Result};

/// A round with no match, as a sheet has it.
pub(crate) const BYE: &str = "bye";
/// What stands before and after the name. The first of each is how it is written.
const SPELLINGS: [[(&str, &str); 3]; 4] = [
    [("", " (H)"), ("", " (A)"), ("", "")],
    [("", " (home)"), ("", " (away)"), ("v ", "")],
    [("", "(H)"), ("", "(A)"), ("vs ", "")],
    [("home to ", ""), ("at ", ""), ("vs. ", "")],
];

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Venue {
    Home,
    Away,
}

impl Venue {
    pub(crate) fn other(self) -> Self {
        if self == Self::Home { Self::Away } else { Self::Home }
    }
}

/// Each is one of the roster's items, so that a league is read and written like any other deal.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) struct Fixture {
    pub(crate) opponent: u32,
    pub(crate) venue: Option<Venue>,
}

impl Fixture {
    pub(crate) fn of(item: u32) -> Self {
        Self {
            opponent: item / 3,
            venue: [Some(Venue::Home), Some(Venue::Away), None][item as usize % 3],
        }
    }

    pub(crate) fn item(self) -> u32 {
        3 * self.opponent + self.venue.map_or(2, |venue| venue as u32)
    }
}

/// The items of a league of these teams.
pub(super) fn items(teams: &[String]) -> Result<Names> {
    if teams.iter().any(|team| key(team) == BYE) {
        let error = Error::new(ErrorKind::BadInput, "a team cannot be called `bye`");
        return Err(error.with_hint("take it out: byes are given where they are needed"));
    }
    let spelt = |ways: [(&'static str, &'static str); 3]| {
        teams
            .iter()
            .flat_map(move |team| ways.map(|(before, after)| format!("{before}{team}{after}")))
    };
    let mut items =
        Names::new(Role::Item, spelt(SPELLINGS[0]), |at| format!("team {}", at / 3 + 1))?;
    SPELLINGS[1..].iter().for_each(|&ways| items.add_aliases(spelt(ways)));
    Ok(items)
}
