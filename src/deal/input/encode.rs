//! From a roster to the instance that the solvers take.

use std::sync::Arc;

use super::options::Job;
use super::roster::{Entry, Roster};
use super::shares;
use crate::deal::model::{AWAY, Bans, Constraints, Instance, OPEN};
use crate::error::Result;
use crate::text::printable;
use crate::wording::{Message, Term, message};
use crate::work::Control;

/// It adds to the roster's notes or warnings what there is to say about the turns off.
pub(crate) fn encode(
    roster: &mut Roster,
    constraints: Constraints,
    control: &Control,
) -> Result<Instance> {
    let (players, bans) = (roster.sheet.rows.len() as u32, Arc::new(bans(roster)));
    let mut instance = Instance::new(players, &roster.places, cells(roster), bans, constraints);
    if instance.quotas.is_some() && roster.pins.iter().any(Option::is_some) {
        instance.quotas = instance.equal_quotas(|player| roster.pins[player as usize].is_some());
    }
    if constraints.even {
        instance.even_out(&roster.places);
    }
    if let Some(equal) = instance.quotas.as_ref().filter(|_| constraints.pro_rata) {
        instance.quotas = Some(shares::pro_rata(roster, &instance, equal, control)?);
        roster.notes.push(shares::note(roster).into());
    } else if roster.pins.iter().all(Option::is_none) {
        roster.warnings.extend(uneven_duties(roster, &instance));
    }
    Ok(instance)
}

/// The rounds after the history.
fn cells(roster: &Roster) -> Vec<u32> {
    cells_for(roster, roster.rows().flat_map(|row| &row[roster.history..]))
}

pub(crate) fn cells_for<'a>(roster: &Roster, entries: impl Iterator<Item = &'a Entry>) -> Vec<u32> {
    let cell = |entry: &Entry| match *entry {
        Entry::Item(item) => item,
        Entry::Off => roster.items.len() as u32,
        Entry::Away => AWAY,
        Entry::Blank | Entry::Former(_) => OPEN,
    };
    entries.map(cell).collect()
}

/// What each player must never have, and what they have had in history.
fn bans(roster: &Roster) -> Bans {
    if roster.job != Job::Items {
        return Bans::default();
    }
    let mut lists = roster.nevers.clone();
    if roster.history > 0 {
        lists.resize(roster.sheet.rows.len(), Vec::new());
    }
    for (list, row) in lists.iter_mut().zip(roster.rows()) {
        for &entry in &row[..roster.history] {
            if let Entry::Item(item) = entry {
                list.push(item);
            }
        }
    }
    Bans::new(lists, roster.groups.clone(), roster.items.len())
}

fn uneven_duties(roster: &Roster, instance: &Instance) -> Option<Message> {
    let shares::Unevenness { player, duties, share } = shares::most_uneven(instance)?;
    let (name, duties) = (printable(&roster.player_names()[player as usize]), duties.max(0.0));
    Some(message![
        "turns off are equal however long a player is away, ",
        format!("which leaves {name} about {duties:.0} duties; with "),
        Term::ProRata,
        format!(" they go by the rounds present, about {share:.0} for {name}"),
    ])
}
