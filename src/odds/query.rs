//! What is being asked of a game: who plays how, and from which points the odds are wanted.

use super::budget::Waste;
use super::options::{Options, TemplateUse};
use super::sides::Sides;
use super::style::Styles;
use crate::collections::Map;
use crate::error::{Cause, Error, ErrorKind, Result};
use crate::limits::Limit;
use crate::rules::{Branch, Fork, Game, Machine, Recorded, View, Views};
use crate::story::{self, Guide, Outcome, Script, Story};
use crate::text::{closest, did_you_mean, listed};
use crate::work::{Control, Reservation};

/// One player's total of one tally.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub(crate) struct Account {
    pub(crate) player: u32,
    pub(crate) label: u32,
}

impl Account {
    /// In place of a label, for the points of a whole team. `player` is then the team.
    pub(crate) const TEAM_POINTS: u32 = u32::MAX;

    /// The team's account that gains whatever this one does, if there is one.
    pub(crate) fn of_team(self, sides: &Sides, machine: &Machine<'_>) -> Option<Self> {
        let counts = sides.teams() > 0 && sides.goal?.label == self.label;
        counts.then(|| Self { player: sides.of(self.player, machine), label: Self::TEAM_POINTS })
    }
}

/// A point whose odds are wanted. It may lie in `setup` or in the middle of a turn.
#[derive(Clone, Debug)]
pub(crate) enum Root {
    /// The origin, or one branch on from it.
    Origin(Option<u64>),
    /// The start of a turn, as a packed position.
    Position(Vec<u64>),
}

/// In a game with secrets, what the chooser knows where a script stops at a choice.
#[derive(Clone, Debug)]
pub(crate) struct Viewpoint {
    pub(crate) view: View,
    /// The origin's branches, in the order of the view.
    options: Vec<u64>,
}

impl Viewpoint {
    /// The place in that order of the root's option, if it has one.
    pub(crate) fn rank_of(&self, root: &Root) -> Option<usize> {
        let Root::Origin(Some(branch)) = root else { return None };
        self.options.iter().position(|option| option == branch)
    }
}

/// The closest that an equilibrium can be asked for.
const LEAST_ERROR: f64 = 1e-12;

/// For an option that the chooser's strategy rules out.
pub(crate) fn never_taken(machine: &Machine<'_>, branch: &Branch) -> Error {
    let (style, option) = (machine.chooser_style(), machine.spell(branch).join(","));
    Error::new(ErrorKind::BadInput, format!("`{style}` never takes `{option}` here"))
}

pub(crate) fn half_chosen() -> Error {
    Error::new(ErrorKind::BadInput, "the script ends in the middle of a choice of several values")
        .with_hint("give all of its values, or none")
}

/// The number of the tally whose spread is asked for.
fn tally_to_spread(label: &str, game: &Game) -> Result<u32> {
    let labels = || game.tallies().iter().map(String::as_str);
    if let Some(number) = labels().position(|known| known == label) {
        return Ok(number as u32);
    }
    let hint = match closest(label, labels()) {
        _ if game.records().iter().any(|known| known == label) => {
            "that is a `record`, whose values are shown without asking".to_owned()
        }
        Some(meant) => did_you_mean(meant),
        None if game.tallies().is_empty() => "count it in the rules with `tally`".to_owned(),
        None => format!("it has {}", listed(labels().map(|it| format!("`{it}`")), "and")),
    };
    Err(Error::new(ErrorKind::BadInput, format!("this game has no tally `{label}`"))
        .with_hint(hint))
}

/// Play that goes on by itself for this long after a script is left to the solver, as it may never
/// stop.
pub(crate) const MOST_IDLE_PASSES: usize = 1_000;

/// Follows a script, and stops play that goes on for [`MOST_IDLE_PASSES`] after it.
struct Cutoff<'s> {
    script: Script<'s>,
    idle_passes: usize,
}

impl Guide for Cutoff<'_> {
    fn begin_turn(&mut self) -> Result<()> {
        self.idle_passes += usize::from(self.script.is_used_up());
        if self.idle_passes > MOST_IDLE_PASSES {
            Err(Limit::StoryEvents.into_error())
        } else {
            Ok(())
        }
    }

    fn pick(&mut self, machine: &Machine<'_>) -> Result<Option<Branch>> {
        self.script.pick(machine)
    }

    fn finish(&mut self) -> Result<()> {
        self.script.finish()
    }
}

/// A question about a game. It does not change once it is made, so every thread can read it.
#[derive(Debug)]
pub(crate) struct Query<'g> {
    pub(crate) game: &'g Game,
    pub(crate) control: Control,
    pub(crate) styles: Styles,
    pub(crate) sides: Sides,
    /// The game before `setup`, or where a script left it, with players numbered by seat.
    pub(crate) origin: Machine<'g>,
    /// The branches that led there.
    pub(crate) prefix: Vec<Branch>,
    pub(crate) viewpoint: Option<Viewpoint>,
    /// The turns begun, and the tallies and records made, on the way. There are none if the query
    /// [needs histories](Self::needs_histories), since those begin with the game.
    pub(crate) turns_so_far: usize,
    pub(crate) tallies_so_far: Map<Account, i128>,
    pub(crate) records_so_far: Map<(Recorded, u32), u64>,
    /// The label of the tally whose spread is wanted.
    pub(crate) spread: Option<u32>,
    /// Whether the rules record, and the values are wanted.
    pub(crate) has_records: bool,
    /// The steps after which exploring gives up.
    pub(crate) patience: Option<u64>,
    pub(crate) templates: TemplateUse,
    /// The origin first. If a choice is due there, the point after each of its options follows.
    pub(crate) roots: Vec<Root>,
    /// Whether positions follow one player of a race, and leave out the others.
    pub(crate) is_solo: bool,
    pub(crate) waste: Waste,
    /// The memory of the game and the origin. A query made from another leaves it to that one.
    _held: Reservation,
}

impl<'g> Query<'g> {
    pub(crate) fn new(game: &'g Game, options: &Options) -> Result<Self> {
        let styles = Styles::new(&options.styles, game)?;
        let spread =
            options.spread.as_ref().map(|label| tally_to_spread(label, game)).transpose()?;
        if options.within.is_some_and(|error| !(LEAST_ERROR..f64::INFINITY).contains(&error)) {
            let message = format!("the error to reach must be a number from {LEAST_ERROR:e} up");
            return Err(Error::new(ErrorKind::BadInput, message));
        }
        options.control.check_cancelled()?;
        let memory = options.control.ledger();
        let held = memory.reserve_estimate(game.bytes() + game.machine_bytes())?;
        let origin = game.start(styles.seats());
        let mut query = Self {
            game,
            control: options.control.under(&memory),
            styles,
            sides: Sides::new(&origin, game.goal()),
            origin,
            prefix: Vec::new(),
            viewpoint: None,
            turns_so_far: 0,
            tallies_so_far: Map::default(),
            records_so_far: Map::default(),
            spread,
            has_records: options.has_records && !game.records().is_empty(),
            patience: options.patience,
            templates: options.templates,
            roots: vec![Root::Origin(None)],
            is_solo: false,
            waste: Waste::default(),
            _held: held,
        };
        if let Some(script) = &options.after {
            query.follow(script)?;
        }
        Ok(query)
    }

    /// Moves the origin to the end of the script. If a choice is due there, each option is a root.
    fn follow(&mut self, script: &str) -> Result<()> {
        let mut guide = Cutoff { script: Script::new(script), idle_passes: 0 };
        let (story, stopped) =
            story::narrate_to_stop(self.game, self.styles.seats(), &mut guide, &self.control);
        (self.prefix, self.turns_so_far) = (story.branches().collect(), stopped.turns_begun);
        let machine = stopped.machine;
        for ((player, label), total) in stopped.tallies {
            let account = Account { player, label };
            for account in account.of_team(&self.sides, &machine).into_iter().chain([account]) {
                *self.tallies_so_far.entry(account).or_default() += total;
            }
        }
        self.records_so_far = stopped.records;
        match story.outcome {
            Err(_) if guide.idle_passes > MOST_IDLE_PASSES => {}
            Err(error) => return Err(error),
            Ok(Outcome::Waiting { .. }) if guide.script.is_mid_choice() => {
                return Err(half_chosen());
            }
            Ok(Outcome::Waiting { .. }) if machine.fork() == Fork::Choice => {
                self.control.ledger().foresee(machine.branches() as usize * size_of::<Root>())?;
                self.roots
                    .extend(machine.distinct_options().map(|branch| Root::Origin(Some(branch))));
            }
            _ => {}
        }
        self.origin = machine;
        if self.game.has_secrets() { self.follow_in_secret() } else { Ok(()) }
    }

    /// Finds what the chooser has seen, if a choice is due and that makes a difference.
    fn follow_in_secret(&mut self) -> Result<()> {
        let chooser = (self.roots.len() > 1).then(|| self.origin.actor());
        if chooser.is_none() && !self.needs_histories() {
            return Ok(());
        }
        let mut machine = self.start();
        let mut views = Views::new(chooser, &machine)?;
        for branch in &self.prefix {
            views.run_to_fork(&mut machine)?;
            // The others know each fixed style, and could make nothing of a choice against it.
            if machine.ways_of(branch).is_zero() {
                return Err(never_taken(&machine, branch));
            }
            views.follow(&mut machine, branch);
        }
        if chooser.is_some() {
            views.run_to_fork(&mut machine)?;
            self.viewpoint = views.all.pop().map(|view| Viewpoint { view, options: views.options });
        }
        if !self.styles.thinking_seats().is_empty() {
            self.roots
                .retain(|root| !matches!(root, Root::Origin(Some(it)) if machine.weight(*it) == 0));
        }
        (self.turns_so_far, self.tallies_so_far, self.records_so_far) = Default::default();
        Ok(())
    }

    /// Whether the answer depends on what players have seen, which positions do not keep.
    pub(crate) fn needs_histories(&self) -> bool {
        let thinks = || self.game.has_choices() && !self.styles.thinking_seats().is_empty();
        self.game.has_secrets() && (self.viewpoint.is_some() || thinks())
    }

    /// The game before `setup`.
    pub(crate) fn start(&self) -> Machine<'g> {
        self.game.start(self.styles.seats())
    }

    /// The same game from other roots, for all players or `is_solo` for one.
    pub(crate) fn with_roots(&self, roots: Vec<Root>, is_solo: bool) -> Self {
        Self {
            game: self.game,
            control: self.control.clone(),
            styles: self.styles.clone(),
            sides: self.sides.clone(),
            origin: self.origin.clone(),
            prefix: self.prefix.clone(),
            viewpoint: None,
            turns_so_far: 0,
            tallies_so_far: Map::default(),
            records_so_far: Map::default(),
            spread: None,
            has_records: false,
            patience: self.patience,
            templates: self.templates,
            roots,
            is_solo,
            waste: self.waste.clone(),
            _held: Reservation::default(),
        }
    }

    /// The branch that leads to each root after the first.
    pub(crate) fn options(&self) -> impl Iterator<Item = u64> {
        self.roots
            .iter()
            .filter_map(|root| if let Root::Origin(branch) = root { *branch } else { None })
    }

    /// Whether the answer needs each turn's own forks, which only its position can give again.
    pub(crate) fn needs_turns(&self) -> bool {
        self.spread.is_some() || self.has_records
    }

    /// Plays the game from its very start, as the guide says.
    pub(crate) fn narrate(&self, guide: &mut dyn Guide) -> Story {
        story::narrate(self.game, self.styles.seats(), guide, &self.control)
    }
}
