//! How each simulated game begins, where secrets matter. It is played from the very start, since
//! the players must see the script happen.

use crate::error::Result;
use crate::odds::query::{Query, Root, Viewpoint};
use crate::odds::solve::search::Belief;
use crate::random::Random;
use crate::rules::{Branch, Machine};

pub(super) struct Opening<'q> {
    pub(super) start: Machine<'q>,
    /// The first branches of the game in hand.
    pub(super) branches: Vec<Branch>,
    /// If the script stops at a choice, each game has a history of its own that looks the same to the chooser.
    chooser: Option<Chooser<'q>>,
    /// Whether those could only be found by starting from the script's own.
    pub(super) is_from_truth: bool,
}

struct Chooser<'q> {
    viewpoint: &'q Viewpoint,
    belief: Belief<'q>,
    /// The rank of the option that every game takes, if any.
    option: Option<usize>,
}

impl<'q> Opening<'q> {
    pub(super) fn new(query: &'q Query<'q>, root: &Root, random: &mut Random) -> Result<Self> {
        let mut opening = Self {
            start: query.start(),
            branches: query.prefix.clone(),
            chooser: None,
            is_from_truth: false,
        };
        if let Some(viewpoint) = &query.viewpoint {
            let mut belief = Belief::after_script(query, viewpoint.view.seat)?;
            opening.is_from_truth = belief.catch_up(&viewpoint.view, random)?;
            opening.chooser = Some(Chooser { viewpoint, belief, option: viewpoint.rank_of(root) });
        }
        Ok(opening)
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
