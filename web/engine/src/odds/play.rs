//! One game: watched, or played by the user.

use std::cell::RefCell;

use evenhand::internal::play::{Pause, Seating};
use evenhand::play::{self, Change, Outcome, Story};
use evenhand::{Control, Error, odds, report};
use serde::{Deserialize, Serialize};

use super::setting::Setting;
use crate::fault::Fault;
use crate::field::seed;

/// A game to watch.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Sample {
    setting: Setting,
    seed: String,
    /// Every roll, card and choice, in place of the seed.
    script: String,
    /// The seat that tells it, unless all of it is told.
    viewer: Option<usize>,
}

/// A game in which the user has a seat. It holds all of the game, so a new worker can take it over.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct OwnGame {
    setting: Setting,
    seed: String,
    seat: usize,
    /// The option that the user took at each choice so far.
    choices: Vec<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Told {
    /// A heading, each turn, and the outcome if there is one.
    paragraphs: Vec<String>,
    /// What cut the game short.
    fault: Option<Fault>,
    /// If the user is to choose, what they can, and what they see.
    options: Vec<String>,
    position: Vec<Variable>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Variable {
    seat: Option<usize>,
    name: String,
    value: String,
}

/// The last game that the user played, so that no move solves or searches anything again.
struct InPlay {
    setting: Setting,
    seat: usize,
    seating: Seating,
    seed: u64,
    choices: Vec<usize>,
    /// Before each of the choices, and after the last.
    pauses: Vec<Pause>,
}

thread_local! {
    static IN_PLAY: RefCell<Option<InPlay>> = const { RefCell::new(None) };
}

impl Told {
    fn of(story: &Story) -> Self {
        let (paragraphs, fault) =
            (report::story_paragraphs(story), story.outcome().err().map(Fault::from));
        Self { paragraphs, fault, options: Vec::new(), position: Vec::new() }
    }
}

impl Sample {
    pub(crate) fn play(&self, control: Control) -> Result<Told, Error> {
        let game = self.setting.game()?;
        let options = play::Options::new().styles(self.setting.styles()?).control(control);
        let story = match self.script.trim() {
            "" => play::seeded(&game, seed(&self.seed)?, &options)?,
            script => play::scripted(&game, script, &options),
        };
        Ok(Told::of(&self.viewer.into_iter().try_fold(story, Story::seen_by)?))
    }
}

impl OwnGame {
    pub(crate) fn play(self, control: Control) -> Result<Told, Error> {
        let Self { setting, seed: typed, seat, choices } = self;
        let known = IN_PLAY.take().filter(|it| it.setting == setting && it.seat == seat);
        let mut in_play = known.map_or_else(|| InPlay::new(setting, seat, control), Ok)?;
        let told = in_play.follow(seed(&typed)?, &choices).and_then(|pause| told_to(seat, pause));
        IN_PLAY.set(Some(in_play));
        told
    }
}

impl InPlay {
    fn new(setting: Setting, seat: usize, control: Control) -> Result<Self, Error> {
        let options = odds::Options::new().styles(setting.styles()?).control(control);
        let seating = Seating::new(&setting.game()?, &options, seat)?;
        Ok(Self { setting, seat, seating, seed: 0, choices: Vec::new(), pauses: Vec::new() })
    }

    /// Goes back to where this game parts from the last, and on from there.
    fn follow(&mut self, seed: u64, choices: &[usize]) -> Result<&Pause, Error> {
        if self.seed != seed || self.pauses.is_empty() {
            (self.pauses, self.choices, self.seed) =
                (vec![self.seating.begin(seed)?], Vec::new(), seed);
        }
        let common = self.choices.iter().zip(choices).take_while(|(old, new)| old == new).count();
        self.choices.truncate(common);
        self.pauses.truncate(common + 1);
        for &choice in &choices[common..] {
            self.pauses.push(self.seating.choose(&self.pauses[self.choices.len()], choice)?);
            self.choices.push(choice);
        }
        Ok(&self.pauses[choices.len()])
    }
}

/// Secrets are told only once the game is over.
fn told_to(seat: usize, pause: &Pause) -> Result<Told, Error> {
    let story = pause.story();
    if !matches!(story.outcome(), Ok(Outcome::Waiting { .. })) {
        return Ok(Told::of(story));
    }
    let mut told = match story.game().has_secrets() {
        true => Told::of(&story.clone().seen_by(seat)?),
        false => Told::of(story),
    };
    // It says that a script has run out.
    told.paragraphs.pop();
    let variable = |it: &Change| Variable {
        seat: it.seat(),
        name: it.name().to_owned(),
        value: it.value().to_owned(),
    };
    told.options.extend(pause.options().map(str::to_owned));
    told.position.extend(pause.position().iter().map(variable));
    Ok(told)
}
