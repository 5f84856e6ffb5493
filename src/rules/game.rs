//! Rules with their parameters set.

use std::fmt;
use std::sync::Arc;

use super::caption::{Caption, Names};
use super::code::{ForkKind, Slot};
use super::compile::Compiled;
use super::machine::{Machine, Recorded};
use super::params;
use super::program::Goal;
use super::style::Style;
use crate::collections::heap_bytes;
use crate::error::{Error, ErrorKind, Result};
use crate::source::Source;
use crate::wording::{Mention, Term};

/// A game that is ready to be solved: [`Rules`](crate::Rules) with every parameter set.
///
/// ```
/// let game = evenhand::games::rules("ball-gift")?.game(&[("red", 0)])?;
/// assert_eq!((game.title(), game.players()), ("Ball gift", 4));
/// let params: Vec<_> = game.params().collect();
/// assert_eq!(params, [("players", 4), ("green", 2), ("red", 0), ("black", 2)]);
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone)]
pub struct Game {
    caption: Caption,
    pub(super) source: Arc<Source>,
    rules_bytes: usize,
    /// The parameters that the user set.
    settings: Vec<String>,
    pub(super) compiled: Arc<Compiled>,
}

impl Game {
    /// `settings` are the parameters that the user set, and `rules_bytes` the memory that the
    /// rules take.
    pub(super) fn new(
        names: Arc<Names>,
        source: Arc<Source>,
        rules_bytes: usize,
        settings: &[(&str, i64)],
        compiled: Compiled,
    ) -> Self {
        let values = compiled.params.iter().map(|&(_, value)| value).collect();
        Self {
            caption: Caption { names, values },
            source,
            rules_bytes,
            settings: params::typed(settings),
            compiled: Arc::new(compiled),
        }
    }

    /// The title of the rules.
    pub fn title(&self) -> &str {
        self.caption.title()
    }

    /// How many players start.
    pub fn players(&self) -> usize {
        self.compiled.code.layout.players
    }

    /// Every parameter with its value: `players` first, then the others as declared.
    pub fn params(&self) -> impl Iterator<Item = (&str, i64)> {
        self.caption.params()
    }

    /// Each seat's team as the rules spell it, if they have teams.
    ///
    /// ```
    /// let text = "players 4\nteam seat % 2\nturn { win }";
    /// let game = evenhand::Rules::parse("partners", text)?.game(&[])?;
    /// assert_eq!(game.teams().unwrap(), ["0", "1", "0", "1"]);
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    pub fn teams(&self) -> Option<Vec<String>> {
        let start = self.start(&[]);
        (0..self.players() as u32).map(|seat| start.team_name(seat)).collect()
    }

    pub(crate) fn caption(&self) -> &Caption {
        &self.caption
    }

    /// The parameters that the user set, each as in `goal=20`.
    pub(crate) fn settings(&self) -> &[String] {
        &self.settings
    }

    /// A machine about to run `setup`. `styles` has one for each seat, or none if they do not matter.
    pub(crate) fn start(&self, styles: &[Style]) -> Machine<'_> {
        Machine::new(&self.compiled.code, self.compiled.memory.clone()).with_styles(styles)
    }

    /// How to play the script in this game, for a message.
    pub(crate) fn replay(&self, script: &str) -> Mention {
        let settings = self.settings.iter().map(String::as_str);
        Term::Replay.with([script, self.source.name()].into_iter().chain(settings))
    }

    /// Whether the rules have a `choose`, reachable or not. If not, styles of play make no difference.
    ///
    /// ```
    /// assert!(!evenhand::games::rules("craps")?.game(&[])?.has_choices());
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    pub fn has_choices(&self) -> bool {
        self.compiled.code.forks.iter().any(|fork| matches!(fork.kind, ForkKind::Choice { .. }))
    }

    /// Whether the rules mark anything as secret. If not, every player sees the whole position.
    ///
    /// ```
    /// assert!(evenhand::games::rules("kuhn-poker")?.game(&[])?.has_secrets());
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    pub fn has_secrets(&self) -> bool {
        self.compiled.code.words.has_secrets
    }

    /// Whether a choice can be another player's than whose turn it is.
    pub(crate) fn has_other_choosers(&self) -> bool {
        let mut forks = self.compiled.code.forks.iter();
        forks.any(|it| matches!(it.kind, ForkKind::Choice { chooser, .. } if chooser != Slot::ME))
    }

    pub(crate) fn endings(&self) -> &[String] {
        &self.compiled.code.words.endings
    }

    /// The label of each `tally` in the rules, any of which can be [spread](crate::odds::Options::spread).
    ///
    /// ```
    /// assert_eq!(evenhand::games::rules("pig")?.game(&[])?.tallies(), ["points lost"]);
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    pub fn tallies(&self) -> &[String] {
        &self.compiled.code.words.tallies
    }

    /// Which of the endings is `end` with no label.
    pub(crate) fn plain_end(&self) -> Option<u32> {
        self.compiled.code.words.plain_end
    }

    /// The labels of `record`.
    pub(crate) fn records(&self) -> &[String] {
        &self.compiled.code.words.records
    }

    /// The value as a script spells it.
    pub(crate) fn show(&self, recorded: Recorded) -> String {
        self.compiled.code.words.show(recorded.value, recorded.sort)
    }

    pub(crate) fn goal(&self) -> Option<Goal> {
        self.compiled.code.words.goal
    }

    /// Whether the rules have a `win`, reachable or not.
    pub(crate) fn has_wins(&self) -> bool {
        self.compiled.code.words.has_wins
    }

    /// Each `strategy` of the rules: its name, and the names of the numbers that it takes.
    ///
    /// ```
    /// let game = evenhand::games::rules("pig")?.game(&[])?;
    /// let (name, numbers) = game.strategies().next().unwrap();
    /// assert_eq!((name, numbers.len()), ("hold_at", 1));
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    pub fn strategies(&self) -> impl Iterator<Item = (&str, &[String])> {
        let strategies = self.compiled.code.words.strategies.iter();
        strategies.map(|strategy| (strategy.name.as_str(), &strategy.parameters[..]))
    }

    /// Fails unless the game has this seat.
    pub(crate) fn check_seat(&self, seat: usize) -> Result<()> {
        let last = self.players() - 1;
        if seat > last {
            let error = Error::new(ErrorKind::BadInput, format!("this game has no seat {seat}"));
            return Err(error.with_hint(format!("its seats count from 0 to {last}")));
        }
        Ok(())
    }

    /// Fails unless the game can be played in this style.
    pub(crate) fn check_style(&self, style: &Style) -> Result<()> {
        style.check(&self.compiled.code.words.strategies)
    }

    /// The smallest number in the rules that is at least this large.
    pub(crate) fn constant_from(&self, size: u64) -> Option<u64> {
        let magnitudes = &self.compiled.magnitudes;
        magnitudes.get(magnitudes.partition_point(|&magnitude| magnitude < size)).copied()
    }

    /// Whether no turn can look at, change or skip another player, or offer a choice.
    pub(crate) fn is_race(&self) -> bool {
        self.compiled.is_race
    }

    /// Points a machine's error into these rules.
    pub(crate) fn locate(&self, error: Error) -> Error {
        error.in_source(&self.source)
    }

    /// About the memory that it takes to play: the rules, the code, a machine, and a copy of a
    /// position.
    pub(crate) fn bytes(&self) -> usize {
        let Compiled { code, memory, bytes, .. } = &*self.compiled;
        let position = &memory[code.layout.cells(code.layout.players)];
        self.rules_bytes + bytes + self.machine_bytes() + heap_bytes(position)
    }

    /// About the memory that each machine takes.
    pub(crate) fn machine_bytes(&self) -> usize {
        heap_bytes(&self.compiled.memory)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let params = &self.compiled.params;
        f.debug_struct("Game").field("title", &self.title()).field("params", params).finish()
    }
}
