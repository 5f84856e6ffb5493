//! Monte Carlo tree search on the compiled rules: UCT (Kocsis and Szepesvári, 2006), with wins and
//! losses proven as in MCTS-Solver (Winands, Björnsson and Saito, 2008).
//!
//! It takes a machine that awaits a decision and a number of playouts, and gives a branch. Each
//! playout goes down the [`tree`] of decisions, adds one node, and plays on at random to the end.
//! Every side seeks its own share or points, so teams and any number of players need nothing more.
//! A player with a strategy follows it there too, since everyone knows it. Once a playout has left
//! the tree, it may take a [`shortcut`].
//!
//! The search rolls its own [`dice`], so it cannot see what the game will roll. In a game with
//! secrets it is not shown the machine either: its [`vantage`] is a [`belief`].

mod belief;
mod dice;
mod shortcut;
mod tree;
mod vantage;

pub(crate) use self::belief::Belief;
pub(crate) use self::dice::Witness;
use self::dice::{Dice, Referee};
use self::shortcut::Shortcut;
use self::tree::{EdgeId, NodeId, Tree};
use self::vantage::{Hidden, Open, Vantage};
use crate::error::{Cause, Error, ErrorKind, Result};
use crate::limits::{Limit, PLAYOUT_STEPS};
use crate::odds::query::Query;
use crate::random::Random;
use crate::rules::{Branch, Machine, Stop, Style, View, Views};
use crate::story::Guide;

/// A playout that does not end is scored as if it met an `end`. The search gives up once there are
/// this many, if they are most.
const MOST_UNFINISHED: u64 = 16;
/// About what a playout costs besides the machine's steps.
pub(crate) const STEPS_A_PLAYOUT: u64 = 300;

/// A decision that the playout in hand has made in the tree.
struct Move {
    node: NodeId,
    edge: EdgeId,
    branch: u64,
    /// Whether chance has had no part between it and the next.
    is_certain: bool,
}

/// How a playout stopped.
#[derive(Clone, Copy, Eq, PartialEq)]
enum Finish {
    /// In the tree, at the end of the game or where the rest of it is known.
    Proven,
    Sampled,
    Unfinished,
}

/// Searches one decision after another, reusing its buffers.
pub(crate) struct Search<'q> {
    query: &'q Query<'q>,
    machine: Machine<'q>,
    tree: Tree,
    referee: Referee,
    shortcut: Shortcut<'q>,
    path: Vec<Move>,
    /// For each move of the path, every side's utility so far.
    utilities_before: Vec<f64>,
    /// The machine's steps and the playouts, in all searches so far.
    pub(crate) steps: u64,
    pub(crate) playouts: u64,
    /// How many searches found no world but by starting from the true one.
    pub(crate) true_starts: u64,
}

impl<'q> Search<'q> {
    pub(crate) fn new(query: &'q Query<'q>) -> Self {
        Self {
            query,
            machine: query.origin.clone(),
            tree: Tree::new(query.sides.at_start(), query.sides.goal.is_none()),
            referee: Referee::new(query),
            shortcut: Shortcut::default(),
            path: Vec::new(),
            utilities_before: Vec::new(),
            steps: 0,
            playouts: 0,
            true_starts: 0,
        }
    }

    /// The option to take, which follows from the seed alone.
    pub(crate) fn choose(&mut self, root: &Machine<'_>, playouts: u64, seed: u64) -> Result<u64> {
        let Query { sides, styles, .. } = self.query;
        let (side, before) = (sides.of(root.actor(), root), self.playouts);
        self.referee.set_wary(Some(side));
        self.grow_tree(&mut Open(root), playouts, seed)?;
        // Once caution is proven not to win, the rivals' slips are worth playing for.
        let left = playouts - (self.playouts - before);
        if self.tree.is_disappointing()
            && left >= playouts / 2
            && styles.seats().iter().any(Style::is_random)
        {
            self.referee.set_wary(None);
            self.grow_tree(&mut Open(root), left, seed)?;
        }
        Ok(self.tree.best_option())
    }

    /// The rank of the option to take, at the choice that the view ends at.
    pub(crate) fn choose_in_secret(
        &mut self,
        belief: &mut Belief<'q>,
        view: &View,
        playouts: u64,
        seed: u64,
    ) -> Result<usize> {
        let (steps_before, mut random) = (belief.steps(), Random::stream(seed, 1));
        self.true_starts += u64::from(belief.catch_up(view, &mut random)?);
        let views = Views::new(self.query.styles.thinking_seats(), &self.machine)?;
        let before = belief.snapshot();
        let mut vantage = Hidden::new(belief, view, views, random.clone());
        match self.grow_tree(&mut vantage, playouts, seed) {
            Err(error) if error.kind() == ErrorKind::BadInput => {
                let world = vantage.latest;
                belief.return_to(before);
                (0..=world).try_for_each(|_| belief.resample(view, &mut random))?;
                Err(self.explain(error, belief.history(view)))
            }
            grown => {
                self.steps += belief.steps() - steps_before;
                grown.map(|()| self.tree.best_option() as usize)
            }
        }
    }

    /// Gives a mistake in the rules the script of the imagined game that met it.
    #[cold]
    fn explain(&self, error: Error, history: Vec<Branch>) -> Error {
        let mut guide = Imagined { history: history.into_iter(), playout: self.witness() };
        self.query.narrate(&mut guide).outcome.err().unwrap_or(error)
    }

    fn grow_tree(&mut self, vantage: &mut impl Vantage, playouts: u64, seed: u64) -> Result<()> {
        let (memory, mut shuffler) = (self.query.control.ledger(), Random::new(seed));
        vantage.begin(&mut self.machine, 0)?;
        let side = self.query.sides.of(self.machine.actor(), &self.machine);
        self.tree.start(vantage, &self.machine, side, &mut shuffler);
        let mut unfinished = 0;
        for number in 0..playouts {
            if self.tree.is_decided() {
                break;
            }
            self.query.control.check_cancelled()?;
            memory.foresee(self.tree.bytes())?;
            let finish = self.play_out(vantage, seed, number, &mut shuffler)?;
            unfinished += u64::from(finish == Finish::Unfinished);
            if unfinished >= MOST_UNFINISHED.min(playouts) && 2 * unfinished > number {
                return Err(Limit::PlayoutSteps.into_error());
            }
            self.back_up(finish == Finish::Proven);
        }
        Ok(())
    }

    /// After an error in a playout, what plays that one again.
    pub(crate) fn witness(&self) -> Witness {
        let decisions = self.path.iter().map(|taken| taken.branch);
        self.referee.witness(decisions.collect())
    }

    fn play_out(
        &mut self,
        vantage: &mut impl Vantage,
        seed: u64,
        number: u64,
        shuffler: &mut Random,
    ) -> Result<Finish> {
        let Self { query, machine, tree, referee, shortcut, path, utilities_before, .. } = self;
        path.clear();
        utilities_before.clear();
        // The nth playout of every option has the same dice, so that luck cancels between them.
        let first = tree.select(Tree::ROOT);
        vantage.begin(machine, tree.visits(first))?;
        referee.start(Dice::new(seed, tree.visits(first), number));
        let (mut next, mut steps, mut is_behind) = (Some((Tree::ROOT, first)), 0, false);
        let finish = loop {
            if let Some((node, edge)) = next.take() {
                let option = tree.option(edge);
                let joined = tree.next(edge, number).filter(|_| tree.proof(edge).is_none());
                // Along a known way the machine is left behind, and it catches up where that ends.
                if joined.is_none() && std::mem::take(&mut is_behind) {
                    machine.restore(tree.state(node));
                }
                let branch = if joined.is_some() { option } else { vantage.take(machine, option) };
                path.push(Move { node, edge, branch, is_certain: true });
                utilities_before.extend(&referee.utilities);
                if let Some(future) = tree.proof(edge) {
                    referee.utilities.iter_mut().zip(future).for_each(|(sum, more)| *sum += more);
                    break Finish::Proven;
                }
                tree.mark(node, number);
                (referee.met_chance, referee.has_picked) = (false, false);
                if let Some(joined) = joined {
                    (next, is_behind) = (Some((joined, tree.select(joined))), true);
                    continue;
                }
            }
            let stop = vantage.run(machine, referee)?;
            if referee.is_in_tree
                && let Some(last) = path.last_mut()
            {
                last.is_certain = !referee.met_chance;
            }
            match stop {
                Stop::Fork => {
                    let side = query.sides.of(machine.actor(), machine);
                    next = tree
                        .enter(vantage, machine, side, number, shuffler)
                        .map(|it| (it, tree.select(it)));
                    referee.is_in_tree = next.is_some();
                    // With secrets no move is certain, so a state is always the machine's.
                    if let (Some((node, _)), Some(last)) = (next, path.last())
                        && last.is_certain
                        && !referee.has_picked
                        && utilities_before.ends_with(&referee.utilities)
                    {
                        tree.join(last.edge, node);
                    }
                }
                Stop::Passed { .. } if steps > PLAYOUT_STEPS => {
                    referee.end();
                    break Finish::Unfinished;
                }
                Stop::Passed { .. } => {
                    steps += machine.steps();
                    machine.begin_turn();
                    if !referee.is_in_tree
                        && let Some(has_ended) =
                            shortcut.play(query, (machine, referee), &mut steps, self.steps)
                    {
                        break if has_ended { Finish::Sampled } else { Finish::Unfinished };
                    }
                }
                Stop::Won | Stop::Ended(_) => {
                    if stop == Stop::Won {
                        referee.win_for(machine.winners());
                    } else {
                        referee.end();
                    }
                    break if referee.is_in_tree { Finish::Proven } else { Finish::Sampled };
                }
            }
        };
        self.steps += steps + self.machine.steps() + STEPS_A_PLAYOUT;
        self.playouts += 1;
        Ok(finish)
    }

    /// Tells each decision of the path what came of it.
    fn back_up(&mut self, mut is_proven: bool) {
        let utilities = &mut self.referee.utilities;
        let befores = self.utilities_before.chunks(utilities.len());
        for (&Move { node, edge, is_certain, .. }, before) in self.path.iter().zip(befores).rev() {
            let future = || utilities.iter().zip(before).map(|(now, before)| now - before);
            self.tree.note(node, edge, future());
            let proof =
                (is_proven && is_certain).then(|| self.tree.prove(node, edge, future())).flatten();
            is_proven = proof.is_some();
            // The best option there need not be the one that this playout took.
            for ((utility, before), more) in
                utilities.iter_mut().zip(before).zip(proof.unwrap_or_default())
            {
                *utility = before + more;
            }
        }
    }
}

/// Plays a world that was believed in, and then one playout from it.
struct Imagined {
    history: std::vec::IntoIter<Branch>,
    playout: Witness,
}

impl Guide for Imagined {
    fn pick(&mut self, machine: &Machine<'_>) -> Result<Option<Branch>> {
        Ok(Some(self.history.next().unwrap_or_else(|| self.playout.pick(machine))))
    }
}
