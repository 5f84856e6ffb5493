//! Warnings of what can be dealt as it stands, but was probably not meant.

use unicode_normalization::UnicodeNormalization;

use super::cells::group_of;
use super::remarks::MOST_WARNINGS;
use super::unclear::{Doubt, UnclearColumn};
use crate::collections::{Map, Set};
use crate::deal::input::columns::ColumnRoles;
use crate::deal::input::names::{Names, key, means_absent, means_nothing};
use crate::deal::input::options::{Options, Start};
use crate::deal::input::roster::{Entry, OpenQuestion, Roster};
use crate::deal::input::sheet::headings::{is_past, is_remark, looks_like_a_round};
use crate::deal::input::sheet::{Heading, Sheet, SheetRow};
use crate::text::printable;
use crate::wording::{Message, Term, message};

/// What gradebooks, forms and reports have among their rows of people.
#[rustfmt::skip]
const NO_PEOPLE: &[&str] = &[
    "total", "totals", "grand total", "subtotal", "sum", "count", "average", "class average", "mean",
    "median", "points possible", "max points", "student, test", "test student", "test", "example",
    "notes", "note", "tbd", "tbc",
];
/// More rows than this below a blank row are players, and no footnote.
const LONGEST_FOOTNOTE: usize = 3;
/// Every two of this many names are compared for a slip of one letter.
const MOST_COMPARED: usize = 200;

/// Rows of the file that are dealt as a player, a round or an item, but may be none.
pub(super) fn odd_rows(sheet: &Sheet, name_column: usize) -> Vec<String> {
    let (headings, rows, column, noun) = match &sheet.layout {
        Some(layout) => {
            let table = layout.original();
            (&table.headings, &table.rows, table.side_column, layout.row_noun())
        }
        None => (&sheet.headings, &sheet.rows, name_column, "a player"),
    };
    let are_players = sheet.layout.is_none();
    // Blank rows are dropped in reading, and show as gaps in the rows' numbers.
    let mut gaps = (1..rows.len()).filter(|&at| rows[at].number > rows[at - 1].number + 1);
    let last_gap = gaps.next_back().filter(|&at| rows.len() - at <= LONGEST_FOOTNOTE.min(at - 1));
    // Where blank rows part one household from the next, the last is told from a footnote by its
    // other cells, or by its short names.
    let has_other_gaps = gaps.next().is_some();
    let is_a_sentence = |name: &str| name.split_whitespace().nth(4).is_some();
    let hidden = sheet.provenance.tab.as_ref();
    let why = |at: usize, row: &SheetRow, name: &str| {
        let is_short = name.len() < 32;
        let is_footnote = last_gap.is_some_and(|gap| at >= gap) && row.filled() == 1;
        let is_heading = is_short && key(name) == key(headings.cell(column));
        let is_summary =
            is_short && (NO_PEOPLE.contains(&&*key(name)) || key(name).starts_with("total "));
        let is_a_note =
            name.starts_with('*') || (are_players && (name.ends_with(':') || name.contains(": ")));
        if is_footnote && (!has_other_gaps || is_a_sentence(name)) {
            Some("stands below a blank row, like a footnote")
        } else if hidden.is_some_and(|tab| tab.hidden_rows.binary_search(&row.number).is_ok()) {
            Some("is in a hidden row")
        } else {
            (is_heading || is_summary || is_a_note || means_nothing(name))
                .then_some("does not look like a name")
        }
    };
    let warning = |(at, row): (usize, &SheetRow)| {
        // Among rounds or items, a row such as `Total` is carried through.
        let is_dealt = |name: &&str| !name.is_empty() && (are_players || !is_remark(name));
        let name = Some(row.cell(column).trim()).filter(is_dealt)?;
        let why = why(at, row, name)?;
        let (row, name) = (row.number, printable(name));
        Some(format!(
            "row {row}: `{name}` {why}, but is dealt as {noun}; if it is none, take it out"
        ))
    };
    rows.iter().enumerate().filter_map(warning).take(MOST_WARNINGS).collect()
}

/// Where any name in a sheet is an item, those that were probably not meant as one.
pub(super) fn odd_items(items: &Names) -> Vec<String> {
    let absences = items.all.iter().filter(|name| means_absent(name));
    let absences =
        absences.map(|name| format!("`{name}` is dealt as an item; for away, write `-`"));
    absences.chain(slips(&items.all, "are dealt as two items")).collect()
}

/// Pairs of names that differ only by punctuation, accents or one letter. The `effect` says what
/// comes of taking them as two.
pub(super) fn slips(names: &[String], effect: &str) -> Vec<String> {
    const FILLERS: [&str; 4] = ["the", "family", "household", "house"];
    let keys: Vec<String> = names.iter().map(|name| key(name)).collect();
    // Names such as `Room A` and `Room B` differ only in their last word.
    let stem = |key: &str| key.rsplit_once(' ').map_or("", |(stem, _)| stem).to_owned();
    let is_near = |a: &str, b: &str| {
        (4..64).contains(&a.len().max(b.len()))
            && !a.contains(|c: char| c.is_ascii_digit())
            && strsim::osa_distance(a, b) == 1
            && (stem(a).is_empty() || stem(a) != stem(b))
    };
    let mut by_letters: Map<String, usize> = Map::default();
    let mut slip = |at: usize| {
        let words = keys[at].split(' ').filter(|word| !FILLERS.contains(word));
        let letters: String =
            words.flat_map(|word| word.nfd()).filter(|c| c.is_alphanumeric()).collect();
        let alike = (!letters.is_empty()).then(|| *by_letters.entry(letters).or_insert(at));
        let near = || keys[..at].iter().position(|other| is_near(&keys[at], other));
        let twin =
            alike.filter(|&first| first < at).or_else(|| (at < MOST_COMPARED).then(near)?)?;
        let [twin, name] = [twin, at].map(|at| printable(&names[at]));
        Some(format!("`{twin}` and `{name}` {effect}; if they are one, correct the slip"))
    };
    (0..names.len()).filter_map(&mut slip).take(MOST_WARNINGS).collect()
}

pub(super) fn odd_groups(sheet: &Sheet, column: usize) -> Vec<String> {
    let mut keys = Set::default();
    let is_new = |row: &&SheetRow| group_of(row, column).is_some_and(|group| keys.insert(group));
    let labels: Vec<String> =
        sheet.rows.iter().filter(is_new).map(|it| it.cell(column).to_owned()).collect();
    let lists_groups = |label: &&String| {
        label.contains([',', ';']) && label.split([',', ';']).any(|part| keys.contains(&key(part)))
    };
    let lists = labels.iter().filter(lists_groups).take(MOST_WARNINGS).map(|label| {
        format!(
            "`{}` is read as a group of its own, since a player has only one; use \
             `never` for the others",
            printable(label)
        )
    });
    let nothings = labels.iter().filter(|label| means_nothing(label)).map(|label| {
        format!(
            "`{}` is read as a group; for a player who has none, leave the cell empty",
            label.trim()
        )
    });
    slips(&labels, "are read as two groups").into_iter().chain(lists).chain(nothings).collect()
}

pub(super) fn rules_in_a_league(sheet: &Sheet, columns: &ColumnRoles) -> Vec<String> {
    let is_filled = |&column: &usize| sheet.rows.iter().any(|row| group_of(row, column).is_some());
    let rules = columns.nevers.iter().copied().chain(columns.group).filter(is_filled);
    rules
        .map(|it| {
            format!(
                "{}, has no effect in a league, where everyone meets everyone",
                sheet.place_of_column(it)
            )
        })
        .collect()
}

/// Nothing here knows today's date, so it cannot tell which rounds are over.
pub(super) fn repair_of_all_rounds(roster: &Roster, options: &Options) -> Option<Message> {
    let first = printable(&roster.headings[0]);
    // An earlier repair leaves the rounds before somebody joined empty.
    let joined_late = |row: &[Entry]| row[0] == Entry::Blank && row.iter().any(|it| it.is_duty());
    let may_have_begun = !options.leaving.is_empty() || roster.rows().any(joined_late);
    (options.start == Start::default() && roster.rounds() > 1 && may_have_begun).then(|| {
        message![
            format!("every round is repaired, from {first} on; "),
            Term::FirstRound,
            " keeps those that are over"
        ]
    })
}

/// Those who were away for the last rounds of history, or of the sheet, may have left for good: that
/// is how a repair marks them. Where they draw each other, one round is a year.
pub(super) fn returning(roster: &Roster, options: &Options) -> Vec<Message> {
    let enough = if options.constraints.each_other { 1 } else { 3 };
    let in_sheet = roster.columns.rounds.iter().filter(|&&it| it < roster.columns.width).count();
    let returns_at = |row: &[Entry], round: usize| {
        let before = &row[round.saturating_sub(enough)..round];
        round > 0
            && before.iter().all(|&it| it == Entry::Away)
            && row.get(round) == Some(&Entry::Blank)
    };
    let returns = |row: &[Entry]| {
        returns_at(row, roster.history) || returns_at(row, in_sheet.max(roster.history))
    };
    let warning = |(name, _): (&String, _)| {
        message![
            printable(name),
            " has been away, but is dealt in again; if they have left, leave them out of ",
            Term::Players,
            " or delete their row",
        ]
    };
    let players = roster.player_names().iter().zip(roster.rows());
    players.filter(|(_, row)| returns(row)).map(warning).take(MOST_WARNINGS).collect()
}

/// A player whom history names so late that they must have joined since it began. Their turns off
/// then do not compare with the others'.
pub(super) fn latecomer(roster: &Roster) -> Option<Message> {
    let rotation = Some(roster.rotation()).filter(|&it| it > 1)?;
    let is_late = |row: &[Entry]| {
        row[..roster.history].iter().take_while(|entry| !entry.is_duty()).count() >= 2 * rotation
            && row[roster.history..].contains(&Entry::Blank)
    };
    let name = &roster.players.as_ref()?[roster.rows().position(is_late)?];
    Some(message![
        printable(name),
        " seems to have joined late, and history's turns off are compared as if not; with ",
        Term::ProRata,
        ", duties go by the rounds present",
    ])
}

/// Signs that a deal of items was meant as one in which the players draw each other.
pub(super) fn meant_as_each_other(
    sheet: &Sheet,
    columns: &ColumnRoles,
    items_are_players: bool,
) -> Vec<Message> {
    let has_groups = |&column: &usize| sheet.rows.iter().any(|row| group_of(row, column).is_some());
    let group = columns.group.filter(has_groups).map(|column| {
        message![
            sheet.place_of_column(column),
            ", has no effect without ",
            Term::EachOther,
            "; to keep a player from an item, name it under `never`",
        ]
    });
    let names = items_are_players.then(|| {
        message![
            "the items are the players' names, so a player may get their own; ",
            Term::EachOther,
            " rules that out",
        ]
    });
    group.into_iter().chain(names).collect()
}

/// Warns of columns that are read as rounds, but may be something else or may be over. If such a
/// column is the only round to deal, a wrong guess would spoil the whole deal, so it asks instead.
/// So does a repair, which would rewrite the column, if the sheet's other rounds are headed as such.
pub(super) fn about_rounds(roster: &mut Roster, options: &Options) {
    let Roster { sheet, columns, history, .. } = &*roster;
    let (mut warnings, mut question) = (Vec::new(), None);
    let stem = |column: usize| sheet.heading(column).replace(|c: char| c.is_ascii_digit(), "");
    let in_sheet = || columns.rounds.iter().copied().enumerate().filter(|it| it.1 < columns.width);
    let is_a_series = in_sheet().all(|(_, column)| stem(column) == stem(columns.rounds[0]));
    let must_ask = columns.rounds.len() == history + 1
        || options.is_repair && in_sheet().any(|it| looks_like_a_round(sheet.headings.cell(it.1)));
    for (round, column) in in_sheet() {
        let text = sheet.headings.cell(column);
        let is_numbered = Heading::of(text) == Heading::Time;
        let is_sure = looks_like_a_round(text) || columns.confirmed.binary_search(&column).is_ok();
        let place = || sheet.place_of_column(column);
        let given_to = |option: Term| option.with([sheet.heading(column)]);
        let mut cells = sheet.rows.iter().zip(roster.in_round(round));
        match cells.find(|(_, entry)| matches!(entry, Entry::Item(_))) {
            _ if warnings.len() >= MOST_WARNINGS => break,
            Some((row, _)) if !is_sure && (!is_numbered || options.constraints.each_other) => {
                let unclear = UnclearColumn::new(sheet, column, row, row.cell(column), Doubt::Forcing);
                if round < *history {
                    warnings.push(message![
                        place(),
                        ", is read as an earlier round; say so with ",
                        given_to(Term::RoundColumn),
                        ", or add ",
                        given_to(Term::NeverColumn),
                        " or ",
                        given_to(Term::Keep),
                    ]);
                } else if must_ask {
                    let as_warning = unclear.warning();
                    let as_error = UnclearColumn::ask_about(&[unclear]);
                    question = Some(OpenQuestion { as_error, as_warning });
                } else {
                    warnings.push(unclear.warning());
                }
            }
            None if !is_sure && round >= *history && !(is_numbered && is_a_series) => {
                let keep = given_to(Term::Keep);
                warnings.push(message![place(), ", is dealt as a round; if it is none, add ", keep]);
            }
            Some(_) if round >= *history && !options.is_repair && seems_over(roster, round) => warnings.push(message![
                place(),
                ", looks like an earlier round, but is kept as it is and its empty cells are dealt; ",
                Term::NextRound,
                " deals a new round",
            ]),
            _ => {}
        }
    }
    roster.warnings.extend(warnings);
    roster.question = question;
}

/// Whether a round with empty cells was whole before some players joined: its heading says so, or
/// half have drawn, or those who have drawn are just those who are drawn.
fn seems_over(roster: &Roster, round: usize) -> bool {
    let entries = || roster.in_round(round);
    let drawn =
        || entries().filter_map(|it| if let Entry::Item(item) = it { Some(item) } else { None });
    let has_drawn = |player: u32| matches!(roster.row(player as usize)[round], Entry::Item(_));
    let empty = entries().filter(|&entry| entry == Entry::Blank).count();
    let is_whole = || drawn().count() >= empty.max(2) || drawn().all(has_drawn);
    empty > 0 && (is_past(&roster.headings[round]) || (roster.players.is_none() && is_whole()))
}
