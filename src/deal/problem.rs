//! What is to be dealt: the public handle on a roster and its instance.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use jiff::civil::Date;

use super::check::require_sound;
use super::draw::DrawPlan;
use super::groups::Instance as GroupInstance;
use super::input::names::{Role, numbered};
use super::input::options::{Job, Options, Split, Start};
use super::input::roster::Roster;
use super::input::sheet::Sheet;
use super::input::sheet::headings::looks_like_a_round;
use super::input::{encode, reading, timeline};
use super::model::{Constraints, Instance};
use super::rota::{RotaPlan, Rules};
use super::{remedies, solve};
use crate::error::{Cause, Error, ErrorKind, Result};
use crate::limits::{GROUP_MEETINGS, Limit};
use crate::wording::Message;
use crate::work::{Control, Stage};

/// Players, items, rounds and rules. Clones are cheap, and share what has been worked out.
///
/// ```
/// use evenhand::ErrorKind;
/// use evenhand::deal::Problem;
///
/// let problem = Problem::numbered(2, 3, 3)?;
/// assert_eq!(problem.players(), ["Player 1", "Player 2"]);
/// assert_eq!((problem.items().len(), problem.rounds()), (3, 3));
/// assert_eq!(Problem::numbered(2, 3, 4).unwrap_err().kind(), ErrorKind::Impossible);
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Problem(Arc<ProblemData>);

#[derive(Debug)]
struct ProblemData {
    roster: Roster,
    instance: Arc<Instance>,
    control: Control,
    /// The text of the roster's warnings.
    warnings: Vec<String>,
    /// Worked out for the first draw, and kept for the others.
    draw_plan: OnceLock<DrawPlan>,
    rota_plan: OnceLock<RotaPlan>,
    /// What it was made from, if its solver may add rounds.
    source: Option<(Sheet, Options)>,
    /// How many draws there have been, to report progress by.
    drawn: AtomicU64,
}

impl Problem {
    /// A deal of these items to these players, with no further rule. `Dishes*2` has two places.
    ///
    /// # Errors
    ///
    /// [`Impossible`](crate::ErrorKind::Impossible) if there are fewer places than players, or fewer
    /// items than rounds. [`BadInput`](crate::ErrorKind::BadInput) if a name is empty or is there
    /// twice, in any letter case.
    pub fn new(
        players: impl IntoIterator<Item = impl AsRef<str>>,
        items: impl IntoIterator<Item = impl AsRef<str>>,
        rounds: usize,
    ) -> Result<Self> {
        let problem =
            Self::from_options(&Options::new().players(players).items(items).rounds(rounds))?;
        solve::require_enough_items(problem.instance(), rounds as u64)?;
        Ok(problem)
    }

    /// The same with the names `Player 1`, `Item 1` and so on.
    ///
    /// # Errors
    ///
    /// As for [`Problem::new`].
    pub fn numbered(players: usize, items: usize, rounds: usize) -> Result<Self> {
        Self::new(numbered(Role::Player, players)?, numbered(Role::Item, items)?, rounds)
    }

    /// A deal with no sheet, to the options' [`players`](Options::players).
    ///
    /// # Errors
    ///
    /// As for [`Problem::from_sheet`].
    pub fn from_options(options: &Options) -> Result<Self> {
        Self::from_sheet(Sheet::empty(), options)
    }

    /// A deal of the sheet's empty cells. Whether one exists is not yet looked at.
    ///
    /// The options for reading a file, such as its tab, take effect in [`Sheet::read_with`].
    ///
    /// # Errors
    ///
    /// [`BadInput`](crate::ErrorKind::BadInput) for a name that is there twice or is unknown, for a
    /// column that may or may not be a round, and for options that do not go together.
    pub fn from_sheet(sheet: Sheet, options: &Options) -> Result<Self> {
        sheet.require_tab(options)?;
        let may_grow = options.wants_most_rounds || matches!(options.job, Job::League { .. });
        let source = may_grow.then(|| (sheet.clone(), options.clone()));
        let mut roster = reading::read(sheet, options)?;
        if let Job::Groups(split) = roster.job
            && GroupInstance::new(&roster, split).meetings() > GROUP_MEETINGS
        {
            return Err(Limit::Meetings.into_error());
        }
        let instance =
            Arc::new(encode::encode(&mut roster, options.constraints, &options.control)?);
        Ok(Self(Arc::new(ProblemData {
            warnings: roster.warnings.iter().map(Message::to_string).collect(),
            roster,
            instance,
            control: options.control.clone(),
            draw_plan: OnceLock::new(),
            rota_plan: OnceLock::new(),
            source,
            drawn: AtomicU64::new(0),
        })))
    }

    /// A deal whose filled cells may change, for [`repair`](crate::deal::repair). Those who leave lose
    /// theirs, and a cell may name somebody who is in the sheet no more.
    ///
    /// # Errors
    ///
    /// As for [`Problem::from_sheet`].
    pub fn to_repair(sheet: Sheet, options: &Options) -> Result<Self> {
        Self::from_sheet(sheet, &Options { is_repair: true, ..options.clone() })
    }

    /// The same with that many rounds in all, if it may grow.
    pub(super) fn with_rounds(&self, total: usize) -> Result<Self> {
        let longer = |(sheet, options): &(Sheet, Options)| {
            Self::from_sheet(sheet.clone(), &options.clone().rounds(total))
        };
        self.0.source.as_ref().map_or_else(|| Ok(self.clone()), longer)
    }

    pub(super) fn wants_most_rounds(&self) -> bool {
        self.0.source.as_ref().is_some_and(|(_, options)| options.wants_most_rounds)
    }

    /// Whether the options say how many rounds are to be dealt.
    pub(super) fn has_fixed_rounds(&self) -> bool {
        self.0.source.as_ref().is_none_or(|(_, it)| it.rounds.is_some() || it.start == Start::Next)
    }

    pub(crate) fn job(&self) -> Job {
        self.roster().job
    }

    pub(crate) fn constraints(&self) -> Constraints {
        self.instance().constraints
    }

    /// The date of each round, or `None` for one of history that has none.
    pub(crate) fn dates(&self) -> Result<Vec<Option<Date>>> {
        timeline::dates(&self.roster().headings, self.history())
    }

    /// What the player has in the column of wish lists, if anything.
    pub(crate) fn wishes(&self, player: usize) -> Option<&str> {
        let Roster { sheet, columns, .. } = self.roster();
        Some(sheet.rows[player].cell(columns.wishes?).trim()).filter(|it| !it.is_empty())
    }

    pub(super) fn require_items(&self) -> Result<()> {
        match self.job() {
            Job::Items if !self.roster().is_repair() => Ok(()),
            _ => Err(self.wrong_verb()),
        }
    }

    pub(super) fn require_groups(&self) -> Result<Split> {
        match self.job() {
            Job::Groups(split) if !self.roster().is_repair() => Ok(split),
            _ => Err(self.wrong_verb()),
        }
    }

    /// Gives whether it has return matches.
    pub(super) fn require_league(&self) -> Result<bool> {
        if let Job::League { twice } = self.job() { Ok(twice) } else { Err(self.wrong_verb()) }
    }

    fn wrong_verb(&self) -> Error {
        let verb = match self.job() {
            _ if self.roster().is_repair() => "repair",
            Job::Items => "draw",
            Job::Groups(_) => "groups",
            Job::League { .. } => "league",
        };
        Error::new(
            ErrorKind::BadInput,
            format!("by its options, this problem is one for `deal::{verb}`"),
        )
    }

    /// If the result says that there is no deal, it gains a hint of what would help.
    pub(super) fn advised<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|error| {
            remedies::advise(error, self.roster(), self.constraints(), self.control())
        })
    }

    /// The players' names.
    pub fn players(&self) -> &[String] {
        self.roster().player_names()
    }

    /// The items' names.
    pub fn items(&self) -> &[String] {
        &self.roster().items
    }

    /// The number of rounds, history included.
    pub fn rounds(&self) -> usize {
        self.roster().rounds()
    }

    /// The rounds' headings. Where there is history, or repeats are allowed, rounds that are headed
    /// by dates count in the order of those.
    pub fn headings(&self) -> impl Iterator<Item = &str> {
        self.roster().headings.iter().map(String::as_str)
    }

    /// What in the sheet may be a slip, such as a name in history that is no longer known.
    pub fn warnings(&self) -> &[String] {
        &self.0.warnings
    }

    /// The same [`warnings`](Self::warnings), for a program that has its own
    /// [words](crate::wording) for the options.
    ///
    /// ```
    /// use evenhand::deal::{Options, Problem, Sheet};
    ///
    /// let sheet = Sheet::read("santa.csv", "name,Tips\nAnn,\nBo,\n")?;
    /// let problem = Problem::from_sheet(sheet, &Options::new().each_other(true))?;
    /// assert!(problem.warnings()[0].ends_with(r#"if it is none, add `keep("Tips")`"#));
    ///
    /// let warning = problem.warning_messages()[0].worded(|it| format!("a tick on {}", it.values()[0]));
    /// assert!(warning.as_str().ends_with("if it is none, add a tick on Tips"));
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    pub fn warning_messages(&self) -> &[Message] {
        &self.roster().warnings
    }

    /// How the sheet was read, in sentences.
    pub(crate) fn notes(&self) -> &[Message] {
        &self.roster().notes
    }

    /// How many of the first rounds are history.
    pub(crate) fn history(&self) -> usize {
        self.roster().history
    }

    /// How many cells are still to be dealt.
    pub(crate) fn empty_cells(&self) -> usize {
        self.instance().open_count()
    }

    /// Whether the text is, or could have been, the heading of a round.
    pub(crate) fn may_head_a_round(&self, text: &str) -> bool {
        self.headings().any(|heading| heading == text) || looks_like_a_round(text)
    }

    /// Whether the rounds are counted by their dates, and the sheet has them in another order.
    pub(crate) fn is_reordered(&self) -> bool {
        !self.roster().columns.rounds.is_sorted()
    }

    /// Whether one is a clone of the other.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(super) fn roster(&self) -> &Roster {
        &self.0.roster
    }

    pub(super) fn instance(&self) -> &Arc<Instance> {
        &self.0.instance
    }

    pub(super) fn control(&self) -> &Control {
        &self.0.control
    }

    /// The cells of one deal, or the reason why there is none.
    pub(super) fn witness(&self) -> Result<Vec<u32>> {
        require_sound(self.roster(), self.instance())?;
        self.advised(solve::witness(self.roster(), self.instance(), self.control()))
    }

    /// `None` unless the deal has rules that need it. A failure is not kept.
    pub(super) fn rota_plan(&self) -> Result<Option<&RotaPlan>> {
        self.require_items()?;
        if self.0.rota_plan.get().is_none()
            && self.0.draw_plan.get().is_none()
            && self.instance().has_rota_rules()
        {
            require_sound(self.roster(), self.instance())?;
            let rules = Rules::new(self.roster(), self.instance())?;
            let plan = self.advised(RotaPlan::new(self.roster(), rules, self.control()))?;
            self.0.rota_plan.get_or_init(|| plan);
        }
        Ok(self.0.rota_plan.get())
    }

    /// A failure is not kept, since it may have been a cancellation.
    pub(super) fn draw_plan(&self) -> Result<&DrawPlan> {
        if let Some(plan) = self.0.draw_plan.get() {
            return Ok(plan);
        }
        DrawPlan::require_within_limits(self.instance())?;
        require_sound(self.roster(), self.instance())?;
        let plan = self.advised(DrawPlan::new(self.roster(), self.instance(), self.control()))?;
        Ok(self.0.draw_plan.get_or_init(|| plan))
    }

    /// Reports one more draw as progress.
    pub(super) fn report_draw(&self) {
        let drawn = self.0.drawn.fetch_add(1, Ordering::Relaxed) + 1;
        self.control().report(Stage::Dealing, drawn, 0);
    }
}
