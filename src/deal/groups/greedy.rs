//! Fills a round with groups of the right sizes, each unit in turn going where it costs least.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::instance::NONE;
use super::schedule::Schedule;
use crate::random::Random;

/// A unit looks at this many groups that have room for it, so the time is linear in the players.
const MOST_TRIED: usize = 16;

/// `hints` may have a group for each player, which they get if there is room. In a repair it is the one that
/// they had. `None` if some unit finds
/// no room, which proves nothing. Players who are kept apart may still share a group afterwards.
pub(super) fn fill(
    schedule: &mut Schedule<'_>,
    round: usize,
    hints: &[u32],
    random: &mut Random,
) -> Option<()> {
    let (instance, own) = (schedule.instance, &schedule.instance.rounds[round]);
    let mut units = Vec::from_iter(
        (0..own.units.len() as u32).filter(|&it| own.units[it as usize].pinned.is_none()),
    );
    random.shuffle(&mut units);
    let (hints, renamed) = match own.before.is_empty() {
        true => (hints, renaming(schedule, round, hints)),
        false => (&own.before[..], Vec::from_iter(0..own.groups())),
    };
    units.retain(|&unit| {
        let hint =
            own.members(unit).iter().find_map(|&it| renamed.get(*hints.get(it as usize)? as usize));
        let group =
            hint.filter(|&&it| it != NONE && schedule.has_room(round, it, own.members(unit).len()));
        group.inspect(|&&group| schedule.join(round, unit, group)).is_none()
    });

    // The groups are tried round and round, which spreads a large household over them all.
    let sizes = instance.household_sizes(&own.present);
    units.sort_by_key(|&unit| {
        let household = instance.households[own.members(unit)[0] as usize];
        let size = sizes[household as usize];
        Reverse((own.members(unit).len(), size, if size > 1 { household } else { 0 }))
    });
    let mut open = VecDeque::from_iter(0..own.groups());
    for unit in units {
        let (members, mut best, mut tried) = (own.members(unit), None::<(i64, u32)>, 0);
        for _ in 0..open.len() {
            let group = open.pop_front()?;
            if schedule.has_room(round, group, 1) {
                open.push_back(group);
            }
            if schedule.has_room(round, group, members.len()) {
                let cost = schedule.cost_of_joining(round, group, members, &[]);
                (best, tried) = (best.filter(|it| it.0 <= cost).or(Some((cost, group))), tried + 1);
                if cost == 0 || tried == MOST_TRIED {
                    break;
                }
            }
        }
        schedule.join(round, unit, best?.1);
    }
    Some(())
}

/// For each group of the hints, the round's own: that of a member who is pinned, or else any other.
fn renaming(schedule: &Schedule<'_>, round: usize, hints: &[u32]) -> Vec<u32> {
    let own = &schedule.instance.rounds[round];
    let count = hints.iter().filter(|&&hint| hint != NONE).max().map_or(0, |&most| most + 1);
    let (mut renamed, mut others) = (vec![NONE; count as usize], Vec::new());
    for group in 0..own.groups() {
        let mut theirs =
            schedule.members(round, group).iter().filter_map(|&it| hints.get(it as usize));
        match theirs.find(|&&hint| renamed.get(hint as usize) == Some(&NONE)) {
            Some(&hint) => renamed[hint as usize] = group,
            None => others.push(group),
        }
    }
    renamed.iter_mut().filter(|it| **it == NONE).zip(others).for_each(|(it, group)| *it = group);
    renamed
}
