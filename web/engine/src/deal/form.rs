//! From the tab's fields to a problem.

use evenhand::deal::{Options, Problem, Role, Sheet};
use evenhand::internal::deal::{edited, headings, pasted, pasted_sheet, people};
use evenhand::{Control, Error};
use serde::{Deserialize, Serialize};

use crate::field::{bad_input, number};

/// The tab's fields, as they were typed. Those that the job has no use for are empty.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct DealForm {
    pub(super) job: DealJob,
    /// Names, or a whole sheet.
    pub(super) players: String,
    /// With a sheet, who plays from now on.
    playing: String,
    leaving: Vec<String>,
    /// Each heading whose column the user has said something of.
    columns: Vec<(String, ColumnRole)>,
    items: String,
    /// What the groups are called.
    labels: String,
    rounds: String,
    most_rounds: bool,
    pub(super) filled: Filled,
    from: String,
    start: String,
    every: String,
    pub(super) seed: String,
    no_mutual: bool,
    one_loop: bool,
    sit_out: bool,
    pro_rata: bool,
    gap: String,
    repeat: bool,
    even: bool,
    balanced: bool,
    mix: bool,
    split: Split,
    size: String,
    twice: bool,
    pub(crate) secret: bool,
    /// Cells that were changed in the table: the player, the round from 0, and the new text.
    pub(super) edits: Vec<(String, usize, String)>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) enum DealJob {
    Santa,
    Rota,
    Groups,
    League,
}

/// What the rounds are that the sheet has filled in.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) enum Filled {
    /// The user has not said, and they count as fixed.
    Unasked,
    History,
    Fixed,
    Mended,
}

/// Whether `size` is that of each group, or their number.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) enum Split {
    Size,
    Count,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) enum ColumnRole {
    Name,
    Never,
    Group,
    Together,
    Wishes,
    Round,
    Keep,
}

/// A number too large for this machine is past every limit anyway.
fn count(field: &str, text: &str) -> Result<Option<usize>, Error> {
    Ok(number(field, text)?.map(|it| usize::try_from(it).unwrap_or(usize::MAX)))
}

fn typed(text: &str) -> Option<&str> {
    Some(text.trim()).filter(|text| !text.is_empty())
}

impl DealForm {
    /// The problem with the cells that were changed in the table.
    pub(super) fn problem(&self, control: Control) -> Result<Problem, Error> {
        self.edited_problem(self.options(control)?, self.filled == Filled::Mended)
    }

    pub(super) fn edited_problem(
        &self,
        options: Options,
        is_repair: bool,
    ) -> Result<Problem, Error> {
        let last_edited = self.edits.iter().filter(|it| !it.2.is_empty()).map(|it| it.1).max();
        let rounds = last_edited.filter(|_| self.may_grow()).map_or(0, |it| it.saturating_add(1));
        if self.edits.is_empty() {
            return self.read(&options, is_repair);
        }
        let (sheet, options) = edited(&self.frame(&options, rounds)?, &self.edits, options);
        make(sheet, &options, is_repair)
    }

    /// Whether the solver says how many rounds there are.
    pub(super) fn may_grow(&self) -> bool {
        let is_open = typed(&self.rounds).is_none() && self.filled != Filled::History;
        self.most_rounds || (self.job == DealJob::League && is_open)
    }

    /// The rounds that a league takes if nobody is away.
    pub(super) fn league_rounds(&self, teams: usize) -> usize {
        let once = teams.next_multiple_of(2).saturating_sub(1);
        if self.twice { 2 * once } else { once }
    }

    /// The problem before any edit, with at least so many rounds.
    pub(super) fn frame(&self, options: &Options, rounds: usize) -> Result<Problem, Error> {
        let is_repair = self.filled == Filled::Mended;
        match self.read(options, is_repair)? {
            problem if problem.rounds() >= rounds => Ok(problem),
            _ => self.read(&options.clone().rounds(rounds), is_repair),
        }
    }

    pub(super) fn read(&self, options: &Options, is_repair: bool) -> Result<Problem, Error> {
        if let Some(sheet) = pasted_sheet(&self.players, options)? {
            return make(sheet, options, is_repair);
        }
        let names = pasted(Role::Player, &self.players).map_err(|error| {
            let note = "if it is a sheet, choose “Names” for one of its “Columns”";
            let has_columns = !headings(&self.players, options).is_empty();
            if has_columns { error.with_note(note) } else { error }
        })?;
        Problem::from_options(&options.clone().players(names))
    }

    /// The job, and what the columns are.
    pub(super) fn reading(&self) -> Options {
        let options = match self.job {
            DealJob::Santa => Options::new().each_other(true),
            DealJob::Rota => Options::new(),
            DealJob::Groups => Options::new().group_count(1),
            DealJob::League => Options::new().league(true),
        };
        let role = |options: Options, (heading, role): &(String, ColumnRole)| match role {
            ColumnRole::Name => options,
            ColumnRole::Never => options.never_column(heading),
            ColumnRole::Group => options.group_column(heading),
            ColumnRole::Together if self.job == DealJob::Groups => options.together_column(heading),
            ColumnRole::Wishes if self.job == DealJob::Santa => options.wishes_column(heading),
            ColumnRole::Round => options.round_column(heading),
            ColumnRole::Keep | ColumnRole::Together | ColumnRole::Wishes => options.keep(heading),
        };
        let names = self.columns.iter().filter(|it| it.1 == ColumnRole::Name);
        let name = Vec::from_iter(names.map(|it| it.0.as_str())).join("+");
        typed(&name).into_iter().fold(self.columns.iter().fold(options, role), Options::name_column)
    }

    /// One who was to leave may have been taken out of the text since.
    fn leavers(&self) -> Vec<String> {
        let all = (!self.leaving.is_empty()).then(|| people(&self.players, &self.reading()).ok());
        let names = all.flatten().into_iter().flat_map(|people| people.names);
        names.filter(|name| self.leaving.contains(name)).collect()
    }

    /// The job and the columns, and who plays in which rounds.
    pub(super) fn outline(&self, control: Control) -> Result<Options, Error> {
        let mut options = self.reading().leave(self.leavers()).control(control);
        if let Some(names) = typed(&self.playing) {
            options = options.players(pasted(Role::Player, names)?);
        }
        options = match count("the number of rounds", &self.rounds)? {
            _ if self.most_rounds => options.most_rounds(),
            rounds => rounds.into_iter().fold(options, Options::rounds),
        };
        options = typed(&self.start).into_iter().fold(options, Options::start_date);
        options = typed(&self.every).into_iter().fold(options, Options::every);
        Ok(match self.filled {
            Filled::History => options.next_round(),
            _ => options.first_round(typed(&self.from).filter(|&it| it != "0").unwrap_or("1")),
        })
    }

    /// The same, and the items and the rules.
    pub(super) fn options(&self, control: Control) -> Result<Options, Error> {
        let mut options = (self.outline(control)?)
            .no_mutual(self.no_mutual)
            .one_loop(self.one_loop)
            .sit_out(self.sit_out)
            .pro_rata(self.pro_rata)
            .gap(count("the number of rounds off", &self.gap)?.unwrap_or(0))
            .repeat(self.repeat)
            .even(self.even)
            .balanced(self.balanced)
            .mix(self.mix)
            .twice(self.twice);
        if let Some(names) = typed(&self.items).or(typed(&self.labels)) {
            options = options.items(pasted(Role::Item, names)?);
        }
        if self.job != DealJob::Groups {
            return Ok(options);
        }
        let hint = "give their size or their number beside “Groups”";
        let missing =
            || bad_input("it is not known how large the groups are".to_owned(), Some(hint));
        let size = count("the number for the groups", &self.size)?.ok_or_else(missing)?;
        Ok(match self.split {
            Split::Size => options.group_size(size),
            Split::Count => options.group_count(size),
        })
    }
}

fn make(sheet: Sheet, options: &Options, is_repair: bool) -> Result<Problem, Error> {
    if is_repair { Problem::to_repair(sheet, options) } else { Problem::from_sheet(sheet, options) }
}
