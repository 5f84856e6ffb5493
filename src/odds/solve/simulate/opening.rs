//! How each simulated game begins, where secrets matter. It is played from the very start, since
//! the players must see the script happen.

use crate::error::Result;
use crate::odds::query::{Query, Root, Viewpoint};
use crate::odds::solve::search::Belief;
use crate::random::Random;
use crate::rules::{Branch, Machine, Views};

pub(super) struct Opening<'q> {
    pub(super) start: Machine<'q>,
    /// The first branches of the game in hand.
    pub(super) branches: Vec<Branch>,
    /// If the script stops at a choice, each game has a history of its own that looks the same to the chooser.
    chooser: Option<Chooser<'q>>,
}

struct Chooser<'q> {
    viewpoint: &'q Viewpoint,
    belief: Belief<'q>,
    /// The rank of the option that every game takes, if any.
    option: Option<usize>,
}

impl<'q> Opening<'q> {
    pub(super) fn new(query: &'q Query<'q>, root: &Root, random: &mut Random) -> Result<Self> {
        let mut chooser = |viewpoint: &'q Viewpoint| {
            let (mut machine, seat) = (query.start(), viewpoint.view.seat);
            let (mut belief, mut views) =
                (Belief::new(query, seat)?, Views::new([seat], &machine)?);
            for branch in &query.prefix {
                views.run_to_fork(&mut machine)?;
                belief.note(&machine, &views.all[0], branch);
                views.follow(&mut machine, branch);
            }
            belief.catch_up(&viewpoint.view, random)?;
            Result::Ok(Chooser { viewpoint, belief, option: viewpoint.rank_of(root) })
        };
        let chooser = query.viewpoint.as_ref().map(&mut chooser).transpose()?;
        Ok(Self { start: query.start(), branches: query.prefix.clone(), chooser })
    }

    pub(super) fn next_game(&mut self, random: &mut Random) -> Result<()> {
        let Some(Chooser { viewpoint, belief, option }) = &mut self.chooser else { return Ok(()) };
        belief.renew(&viewpoint.view, random)?;
        self.branches = belief.history(&viewpoint.view);
        if let Some(rank) = *option {
            let (mut machine, mut options) = (self.start.clone(), Vec::new());
            machine.restore(belief.record());
            machine.rank_options(&mut options);
            self.branches.push(Branch::Number(options[rank]));
        }
        Ok(())
    }
}
