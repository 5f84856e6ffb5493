//! The names of players and items, as people give them.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use crate::collections::Map;
use crate::error::{Cause, Result};
use crate::limits::{DEAL_SIDE, Limit, NAME_BYTES};
use crate::text::{closest, did_you_mean, printable};
use crate::wording::Message;

/// What a list of names is of. [`NameList`](crate::deal::NameList) has an example.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Role {
    /// Those who are dealt to.
    Player,
    /// What is dealt.
    Item,
}

impl Role {
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Player => "player",
            Self::Item => "item",
        }
    }
}

#[derive(Debug, thiserror::Error)]
enum NameError {
    #[error("{0} has no name")]
    Blank(String),
    #[error("the name of {0} holds a control character")]
    Unprintable(String),
    #[error("{first} and {second} are both called `{name}`")]
    Twice { role: Role, first: String, second: String, name: String },
    #[error("{0} cannot be called `{1}`, which in a sheet means away or a turn off")]
    Reserved(String, String),
    #[error("`{0}` does not give a number of places")]
    Places(String),
}

impl Cause for NameError {
    fn hint(&self) -> Option<impl Into<Message>> {
        let hint = match self {
            Self::Blank(_) => "give it a name, or take it out",
            Self::Unprintable(_) => "type the name again",
            Self::Twice { role: Role::Item, name, .. } => {
                return Some(format!("for an item with two places, write `{name}*2`"));
            }
            Self::Twice { .. } => "add something that tells them apart, such as an initial",
            Self::Reserved(..) => "choose another name",
            Self::Places(_) => "places are a whole number from 1 up, as in `Dishes*2`",
        };
        Some(hint.to_owned())
    }
}

/// `Player 1`, `Player 2` and so on.
pub(crate) fn numbered(role: Role, count: usize) -> Result<Vec<String>> {
    let title = if role == Role::Player { "Player" } else { "Item" };
    within_limit(role, count)?;
    Ok((1..=count).map(|number| format!("{title} {number}")).collect())
}

fn within_limit(role: Role, count: usize) -> Result<()> {
    if count > DEAL_SIDE { Err(Limit::DealSide(role.noun()).into_error()) } else { Ok(()) }
}

/// With accents composed, and single spaces between the words.
pub(crate) fn tidy(text: &str) -> Cow<'_, str> {
    let text = text.trim();
    if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) && !text.contains("  ") {
        return text.into();
    }
    Vec::from_iter(text.split_whitespace()).join(" ").nfc().collect::<String>().into()
}

/// The form in which names are compared: [tidy], in lower case, and with plain punctuation.
pub(crate) fn key(text: &str) -> String {
    let lower = tidy(text).to_lowercase();
    // Keyboards for East Asian scripts type Latin letters and digits at full width.
    let plain = |c: char| match c {
        '’' => '\'',
        '！'..='～' => char::from_u32(c as u32 - '！' as u32 + '!' as u32).unwrap_or(c),
        _ => c,
    };
    if lower.is_ascii() { lower } else { lower.chars().map(plain).collect() }
}

/// Whether the key says that a player is away. Word processors turn `-` into a longer dash.
pub(crate) fn means_away(key: &str) -> bool {
    matches!(key, "-" | "–" | "—" | "−" | "'-")
}

/// Whether the text is one of these words, however it is typed.
fn is_one_of(words: &[&str], text: &str) -> bool {
    text.len() < 32 && words.contains(&key(text).trim_end_matches(['.', '!']))
}

/// Whether it is what people answer on a form where they have nobody to name.
pub(crate) fn means_nothing(text: &str) -> bool {
    #[rustfmt::skip]
    const WORDS: &[&str] = &[
        "n/a", "#n/a", "n.a", "na", "none", "no", "nobody", "no one", "no-one", "noone", "nothing",
        "not applicable", "nil", "--", "/",
    ];
    is_one_of(WORDS, text)
}

/// Whether it is what people write in a round for `-`.
pub(crate) fn means_absent(text: &str) -> bool {
    #[rustfmt::skip]
    const WORDS: &[&str] = &[
        "away", "absent", "sick", "ill", "holiday", "holidays", "hols", "vacation", "leave",
        "on leave", "out", "pto", "ooo", "unavailable", "busy", "skip", "x", "xx", "×", "✗", "?",
    ];
    is_one_of(WORDS, text) || means_nothing(text)
}

/// A turn off, as a sheet has it.
pub(crate) const OFF: &str = "off";

/// `Dishes*2` as a name and its places.
pub(crate) fn with_places(text: &str) -> Result<(&str, u32)> {
    let is_number = |text: &str| {
        !text.is_empty() && text.chars().all(|c| c.is_ascii_digit() || "-.".contains(c))
    };
    match text.rsplit_once('*').filter(|(_, places)| is_number(places.trim())) {
        Some((name, places)) => Ok((name, places_in(places).ok_or_else(|| bad_places(text))?)),
        None => Ok((text, 1)),
    }
}

/// A spreadsheet may have made `2` into `2.0`. A number too large to matter is as good as any.
pub(crate) fn places_in(text: &str) -> Option<u32> {
    let number: f64 = text.trim().replace(',', ".").parse().ok()?;
    (number >= 1.0 && number.fract() == 0.0).then_some(number as u32)
}

pub(crate) fn bad_places(text: &str) -> crate::Error {
    NameError::Places(printable(text)).into_error()
}

/// Distinct names, numbered from 0, which are found however they are typed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    pub(crate) all: Vec<String>,
    /// By key, and by the name as it stands, which saves working out most keys.
    numbers: Map<String, u32>,
}

impl Names {
    /// `place` says where the name with some number was given, as in `row 4`.
    pub(crate) fn new(
        role: Role,
        names: impl IntoIterator<Item = impl AsRef<str>>,
        place: impl Fn(usize) -> String,
    ) -> Result<Self> {
        let mut found = Self::default();
        names.into_iter().try_for_each(|name| found.add(role, name.as_ref(), &place).map(drop))?;
        Ok(found)
    }

    /// The same for a plain list, in which a name's place is as in `player 4`.
    pub(crate) fn listed(
        role: Role,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self> {
        Self::new(role, names, |at| format!("{} {}", role.noun(), at + 1))
    }

    /// Gives the new name's number.
    pub(crate) fn add(
        &mut self,
        role: Role,
        name: &str,
        place: impl Fn(usize) -> String,
    ) -> Result<u32> {
        if name.len() > NAME_BYTES {
            return Err(Limit::Name(place(self.all.len())).into_error());
        }
        let (at, name) = (self.all.len(), tidy(name).into_owned());
        let key = key(&name);
        within_limit(role, at + 1)?;
        let error = if name.is_empty() {
            NameError::Blank(place(at))
        } else if name.contains(char::is_control) {
            NameError::Unprintable(place(at))
        } else if role == Role::Item && (key == OFF || means_away(&key)) {
            NameError::Reserved(place(at), name)
        } else if let Some(first) = self.numbers.insert(key, at as u32) {
            let (first, name) = (place(first as usize), printable(&name));
            NameError::Twice { role, first, second: place(at), name }
        } else {
            self.numbers.insert(name.clone(), at as u32);
            self.all.push(name);
            return Ok(at as u32);
        };
        Err(error.into_error())
    }

    #[inline]
    pub(crate) fn find(&self, text: &str) -> Option<u32> {
        self.numbers.get(text.trim_ascii()).or_else(|| self.numbers.get(&key(text))).copied()
    }

    /// Lets each name be found by a second one too, unless that could mean somebody else.
    pub(crate) fn add_aliases(&mut self, aliases: impl Iterator<Item = String>) {
        let mut meanings: Map<String, Option<u32>> = Map::default();
        for (number, alias) in (0..).zip(aliases) {
            meanings.entry(key(&alias)).and_modify(|it| *it = None).or_insert(Some(number));
        }
        for (alias, number) in meanings.into_iter().filter_map(|(alias, it)| Some((alias, it?))) {
            self.numbers.entry(alias).or_insert(number);
        }
    }

    /// A "did you mean" for an unknown name: the names that have it as one of their words, or else
    /// one that differs by a slip.
    pub(crate) fn suggest(&self, text: &str) -> Option<String> {
        const MOST_SUGGESTED: usize = 4;
        let (names, text) = (|| self.all.iter().map(String::as_str), tidy(text));
        let has_it = |name: &&str| name.split([' ', ',']).any(|it| it.eq_ignore_ascii_case(&text));
        let fuller: Vec<String> =
            names().filter(has_it).take(MOST_SUGGESTED + 1).map(printable).collect();
        if (1..=MOST_SUGGESTED).contains(&fuller.len()) && text.parse::<f64>().is_err() {
            return Some(did_you_mean(fuller.join("` or `")));
        }
        closest(&text, names()).map(did_you_mean)
    }
}
