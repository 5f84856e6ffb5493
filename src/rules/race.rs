//! Sees from the code whether the players only race, each on a track of their own.

use super::code::{Code, ForkKind, Op, Slot};

/// A turn can name another player only through a neighbour or a list of players. With neither,
/// every player that it names is `me`, so it is enough that the table stays as it is.
pub(super) fn is_race(code: &Code) -> bool {
    let is_shared = |slot: Slot| code.layout.table.contains(&slot.index());
    let turn = &code.ops[code.turn..];
    turn.iter().enumerate().all(|(at, op)| match *op {
        Op::Neighbour { to, of, forward } => {
            forward
                && of == Slot::ME
                && matches!(turn.get(at + 1), Some(&Op::Pass(next)) if next == to)
        }
        Op::Fork(site) => {
            let site = &code.forks[site as usize];
            !is_shared(site.to) && !matches!(site.kind, ForkKind::Deck(_) | ForkKind::Choice { .. })
        }
        Op::Copy { to, .. }
        | Op::Load { to, .. }
        | Op::Compute { to, .. }
        | Op::Test { to, .. }
        | Op::Find { to, .. }
        | Op::Index { to, .. }
        | Op::Size { to, .. }
        | Op::Top { to, .. }
        | Op::Loop { counter: to, .. } => !is_shared(to),
        Op::Store { to, .. } => !is_shared(Slot(to.base)),
        Op::PushPlayers { .. }
        | Op::Seated { .. }
        | Op::Put { .. }
        | Op::Refill { .. }
        | Op::Offer(_)
        | Op::Reverse
        | Op::Remove(_)
        | Op::Begin => false,
        Op::Jump(_)
        | Op::JumpIf { .. }
        | Op::Switch { .. }
        | Op::Push(_)
        | Op::Fill { .. }
        | Op::Release(_)
        | Op::Tally { .. }
        | Op::Pass(_)
        | Op::Again
        | Op::Win(_)
        | Op::End(_)
        | Op::Fail(_) => true,
    })
}
