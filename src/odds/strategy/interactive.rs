//! A game in which one seat's choices come from outside, one at a time.

use super::sample::Preparation;
use crate::error::{Error, ErrorKind, Result};
use crate::odds::options::Options;
use crate::odds::query::Query;
use crate::odds::solve::simulate::Players;
use crate::random::Random;
use crate::rules::{Branch, Game, Machine, Play, Style};
use crate::story::{Change, Guide, Story};

/// More options than this cannot be looked through.
const MOST_OPTIONS: usize = 5_000;

/// A game with one seat left to a person. Any best play is solved once, for all the games played on it.
pub struct Seating {
    game: Game,
    options: Options,
    seat: u32,
    preparation: Preparation,
}

/// A game that has come to a choice of the person, or to its end.
#[derive(Clone, Debug)]
pub struct Pause {
    story: Story,
    random: Random,
    prompt: Prompt,
}

/// Both are empty once the game is over.
#[derive(Clone, Debug, Default)]
struct Prompt {
    /// Each as its branch, and as it is told.
    options: Vec<(u64, String)>,
    position: Vec<Change>,
}

impl Seating {
    /// The options have the styles of the others, who take the person to play their best.
    ///
    /// # Errors
    ///
    /// If there is no such seat, the styles do not fit, or best play cannot be solved.
    pub fn new(game: &Game, options: &Options, seat: usize) -> Result<Self> {
        game.check_seat(seat)?;
        let mut styles = Query::new(game, options)?.styles.seats().to_vec();
        styles[seat] = Play::Random.into();
        let has_best_rival = styles.iter().any(Style::needs_solving);
        styles[seat] = Play::Best.into();
        let options = options.clone().styles(styles);
        let preparation = match has_best_rival {
            true => Preparation::new(&Query::new(game, &options)?, &options)?,
            false => Preparation::Nothing,
        };
        Ok(Self { game: game.clone(), options, seat: seat as u32, preparation })
    }

    /// Plays up to the person's first choice. The same seed and choices give the same game.
    ///
    /// # Errors
    ///
    /// A limit. A mistake in the rules is the [story's](Pause::story) outcome.
    pub fn begin(&self, seed: u64) -> Result<Pause> {
        self.play(Vec::new(), Random::new(seed))
    }

    /// Takes one of the [options](Pause::options), and plays up to the next choice.
    ///
    /// # Errors
    ///
    /// Those of [`begin`](Self::begin), and if there is no such option.
    pub fn choose(&self, pause: &Pause, option: usize) -> Result<Pause> {
        let no_such = || Error::new(ErrorKind::BadInput, "that option is not on offer");
        let &(branch, _) = pause.prompt.options.get(option).ok_or_else(no_such)?;
        let path = pause.story.branches().chain([Branch::Number(branch)]);
        self.play(path.collect(), pause.random.clone())
    }

    /// The players are shown the game so far, so nothing is searched twice.
    fn play(&self, path: Vec<Branch>, random: Random) -> Result<Pause> {
        let query = Query::new(&self.game, &self.options)?;
        self.preparation.seat(&query, |players| {
            let (path, prompt) = (path.into_iter(), Prompt::default());
            let mut guide = UpToChoice { seat: self.seat, path, players, random, prompt };
            let story = query.narrate(&mut guide);
            Pause { story, random: guide.random, prompt: guide.prompt }
        })
    }
}

impl std::fmt::Debug for Seating {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Seating").field("seat", &self.seat).finish_non_exhaustive()
    }
}

impl Pause {
    /// The game so far, with its secrets.
    pub fn story(&self) -> &Story {
        &self.story
    }

    /// What the person can choose. Nothing if the game is over.
    pub fn options(&self) -> impl ExactSizeIterator<Item = &str> {
        self.prompt.options.iter().map(|(_, text)| text.as_str())
    }

    /// Each variable and hand that the person sees as they choose.
    pub fn position(&self) -> &[Change] {
        &self.prompt.position
    }
}

/// Takes the `path`, and then leaves the game to the players until the seat has a real choice.
struct UpToChoice<'q> {
    seat: u32,
    path: std::vec::IntoIter<Branch>,
    players: Players<'q>,
    random: Random,
    prompt: Prompt,
}

impl Guide for UpToChoice<'_> {
    fn begin_turn(&mut self) -> Result<()> {
        self.players.begin_turn()
    }

    fn pick(&mut self, machine: &Machine<'_>) -> Result<Option<Branch>> {
        let branch = match self.path.next() {
            Some(branch) => branch,
            None if !machine.awaits_decision() || machine.actor() != self.seat => {
                return self.players.pick(machine, &mut self.random).map(Some);
            }
            None => match Vec::from_iter(machine.distinct_options())[..] {
                [only] => Branch::Number(only),
                ref options => {
                    self.prompt = Prompt::new(machine, options)?;
                    return Ok(None);
                }
            },
        };
        self.players.follow(&branch, machine).map(|()| Some(branch))
    }
}

impl Prompt {
    fn new(machine: &Machine<'_>, options: &[u64]) -> Result<Self> {
        if options.len() > MOST_OPTIONS {
            let message = format!("this choice has more than {MOST_OPTIONS} options to pick from");
            return Err(Error::new(ErrorKind::Limit, message).with_hint("try smaller parameters"));
        }
        let position = machine.position_seen_by(machine.actor());
        Ok(Self {
            options: options.iter().map(|&it| (it, machine.entries(it).join(" "))).collect(),
            position: position.into_iter().map(Change::of).collect(),
        })
    }
}
