//! The names of players and items, as people give them.

use unicode_normalization::UnicodeNormalization;

use crate::collections::Map;
use crate::decode::decode;
use crate::error::{Cause, Result};
use crate::limits::{DEAL_SIDE, Limit};

/// What a list of names is of.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Role {
    /// Those who are dealt to.
    Player,
    /// What is dealt.
    Item,
}

impl Role {
    fn noun(self) -> &'static str {
        match self {
            Self::Player => "player",
            Self::Item => "item",
        }
    }
}

#[derive(Debug, thiserror::Error)]
enum NameError {
    #[error("{} {number} has no name", .role.noun())]
    Blank { role: Role, number: usize },
    #[error("the name of {} {number} holds a line break or a control character", .role.noun())]
    Unprintable { role: Role, number: usize },
    #[error("{}s {first} and {second} are both called `{name}`", .role.noun())]
    Twice { role: Role, first: usize, second: usize, name: String },
    #[error("`{0}` looks like an item with several places, and each item has one")]
    Places(String),
    #[error("line {line} of `{file}` is not one name")]
    NotOneName { file: String, line: usize },
    #[error("line {line} of `{file}` looks like a heading, but it is not the first")]
    LateHeading { file: String, line: usize },
}

impl Cause for NameError {
    fn hint(&self) -> Option<String> {
        let hint = match self {
            Self::Blank { .. } => "look for two commas in a row",
            Self::Unprintable { .. } => "type the name again",
            Self::Twice { .. } => "add something that tells them apart, such as an initial",
            Self::Places(_) => "list each place as an item of its own",
            Self::LateHeading { .. } => "remove the heading, or the lines above it",
            Self::NotOneName { .. } => "put one name on each line, in quotes if it holds a comma",
        };
        Some(hint.to_owned())
    }
}

/// `Player 1`, `Player 2` and so on.
///
/// # Errors
///
/// If there are more than the limit.
pub fn numbered(role: Role, count: usize) -> Result<Vec<String>> {
    let title = if role == Role::Player { "Player" } else { "Item" };
    within_limit(role, count)?;
    Ok((1..=count).map(|number| format!("{title} {number}")).collect())
}

fn within_limit(role: Role, count: usize) -> Result<()> {
    if count > DEAL_SIDE { Err(Limit::DealSide(role.noun()).into_error()) } else { Ok(()) }
}

/// The names tidied, once they are known to be printable and different.
pub(super) fn checked(
    role: Role,
    names: impl IntoIterator<Item = impl AsRef<str>>,
) -> Result<Vec<String>> {
    let mut numbers = Map::default();
    let check = |(number, name): (usize, _)| {
        within_limit(role, number)?;
        let name: String =
            AsRef::<str>::as_ref(&name).trim().replace('\u{a0}', " ").nfc().collect();
        let error = if name.is_empty() {
            NameError::Blank { role, number }
        } else if name.contains(char::is_control) {
            NameError::Unprintable { role, number }
        } else if role == Role::Item && has_places(&name) {
            NameError::Places(name)
        } else if let Some(first) = numbers.insert(name.to_lowercase(), number) {
            NameError::Twice { role, first, second: number, name }
        } else {
            return Ok(name);
        };
        Err(error.into_error())
    };
    (1..).zip(names).map(check).collect()
}

/// `Dishes*2`, which would be dealt wrongly if it were taken for a name.
fn has_places(name: &str) -> bool {
    name.rsplit_once('*').is_some_and(|(_, places)| places.trim().parse::<u64>().is_ok())
}

/// The names in a file that has one on each line, under an optional heading such as `name`.
///
/// # Errors
///
/// If the file is not text, or holds anything but names.
pub fn from_file(role: Role, file: &str, bytes: &[u8]) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for (line, text) in (1..).zip(decode(file, bytes)?.lines()) {
        let file = || file.to_owned();
        let name = lone_cell(text)
            .ok_or_else(|| NameError::NotOneName { file: file(), line }.into_error())?;
        let lower = name.to_lowercase();
        let is_heading = ["name", role.noun()].contains(&lower.strip_suffix('s').unwrap_or(&lower));
        if is_heading && !names.is_empty() {
            return Err(NameError::LateHeading { file: file(), line }.into_error());
        } else if !is_heading && !name.is_empty() {
            names.push(name);
        }
    }
    Ok(names)
}

/// The text of a line that has at most one cell filled, as a spreadsheet saves it.
fn lone_cell(line: &str) -> Option<String> {
    const SEPARATORS: [char; 3] = [',', ';', '\t'];
    let cell = line.trim_matches(|c: char| c.is_whitespace() || SEPARATORS.contains(&c));
    let Some(quoted) = cell.strip_prefix('"') else {
        return (!cell.contains(SEPARATORS)).then(|| cell.to_owned());
    };
    let inner = quoted.strip_suffix('"')?;
    (!inner.replace("\"\"", "").contains('"')).then(|| inner.replace("\"\"", "\""))
}
