//! From a roster to the instance that the solvers take.

use std::sync::Arc;

use super::options::Options;
use super::roster::{Entry, Roster};
use super::shares;
use crate::deal::model::{AWAY, Bans, Instance, OPEN};
use crate::error::Result;
use crate::text::printable;
use crate::wording::{Message, Term, message};

/// It adds to the roster's notes or warnings what there is to say about the turns off.
pub(crate) fn encode(roster: &mut Roster, options: &Options) -> Result<Instance> {
    let (players, constraints) = (roster.sheet.rows.len() as u32, options.constraints);
    let bans = Arc::new(bans(roster));
    let mut instance = Instance::new(players, &roster.places, cells(roster), bans, constraints);
    if let Some(equal) = instance.quotas.as_ref().filter(|_| constraints.pro_rata) {
        instance.quotas = Some(shares::pro_rata(roster, &instance, equal, &options.control)?);
        roster.notes.push(shares::note(roster).into());
    } else {
        roster.warnings.extend(uneven_duties(roster, &instance));
    }
    Ok(instance)
}

/// The rounds after the history.
fn cells(roster: &Roster) -> Vec<u32> {
    let entries = roster.rows().flat_map(|row| &row[roster.history..]);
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
