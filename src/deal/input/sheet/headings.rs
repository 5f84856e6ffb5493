//! What a column's heading says about it, by lists of the words that people use.

use crate::deal::input::names::key;

#[rustfmt::skip]
const NAMES: &[&str] = &[
    "name", "player", "person", "people", "who", "participant", "student", "pupil", "member",
    "giver", "full name", "first name", "player name", "student name",
];
#[rustfmt::skip]
const CARRIED: &[&str] = &[
    "email", "mail", "note", "comment", "remark", "phone", "telephone", "mobile", "tel", "address",
    "contact", "wish", "wishes", "wishlist", "id", "surname", "name", "nickname", "age", "birthday",
    "allergy", "allergies", "budget", "url", "link", "total", "idea", "like", "interest", "hobby",
    "hobbies", "size", "timestamp", "username",
];
/// Columns that online forms add by themselves.
#[rustfmt::skip]
const STAMPS: &[&str] = &[
    "start time", "completion time", "last modified time", "submitted", "submitted at",
    "submission date", "submission time",
];
/// Other words for the players, which count only in a sheet with none of the first.
#[rustfmt::skip]
const OTHER_NAMES: &[&str] = &[
    "forename", "firstname", "fullname", "employee", "staff", "child", "children", "learner",
    "volunteer", "guest", "attendee", "vorname", "nom", "prénom", "nombre", "nome", "naam", "navn",
    "namn", "nimi", "imię", "имя", "名前", "氏名", "姓名",
];
/// In a question for a name, these show that it is the player's own.
#[rustfmt::skip]
const OWN_NAME: &[&str] = &[
    "name", "what", "what's", "is", "your", "please", "enter", "type", "the", "of", "and", "first",
    "last", "full", "given", "preferred", "display", "legal", "required", "surname", "student's",
    "child's", "pupil's", "player's", "participant's",
];
const SURNAMES: &[&str] = &["last name", "lastname", "surname", "family name", "nachname"];
const ITEMS: &[&str] = &["item", "chore", "task", "job", "station", "faction", "role", "prize"];
/// HeaderFinder of a round in which the players draw each other.
#[rustfmt::skip]
const DRAWS: &[&str] = &[
    "draw", "drew", "drawn", "gives to", "giving to", "buys for", "buying for", "giftee",
    "recipient", "receiver", "secret santa", "christmas", "xmas",
];
/// HeadingWords that suggest a rule. Read as a round, such a column would force the pairs that it forbids.
#[rustfmt::skip]
const BANS: &[&str] = &[
    "never", "not", "cannot", "cant", "can't", "don't", "won't", "exclude", "excluded",
    "exclusion", "except", "avoid", "ban", "banned", "forbidden", "dislike",
];
const PARTNERS: &[&str] = &["spouse", "partner", "husband", "wife", "sibling"];
const GROUPS: &[&str] = &["group", "household", "family", "couple", "house"];
const COUNTERS: &[&str] = &[
    "round", "week", "wk", "day", "month", "year", "term", "session", "lesson", "shift", "turn",
    "game", "rotation", "review",
];
/// By themselves these may be anything, but with a number they are rounds.
#[rustfmt::skip]
const OTHER_COUNTERS: &[&str] = &[
    "date", "when", "period", "sprint", "slot", "block", "match", "heat", "meeting", "quarter",
    "semester", "datum", "woche", "kw", "runde", "tag", "semaine", "tour", "jour", "fecha", "semana",
    "ronda", "día", "settimana", "turno", "ronde", "vecka", "uge", "uke", "tydzień", "неделя",
];
#[rustfmt::skip]
const TIMES: &[&str] = &[
    "spring", "summer", "autumn", "fall", "winter", "morning", "afternoon", "evening", "night",
    "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday", "mon", "tue",
    "wed", "thu", "fri", "sat", "sun",
];
#[rustfmt::skip]
const MONTHS: [&str; 12] = [
    "january", "february", "march", "april", "may", "june", "july", "august", "september",
    "october", "november", "december",
];
/// No heading is long, and a cell can be.
const LONGEST: usize = 200;

/// What a column seems to hold, by its heading alone.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Heading {
    Name,
    Group,
    Never,
    /// Such as `exclude` or `spouse`.
    LikeNever,
    /// Such as `household`.
    LikeGroup,
    Item,
    Places,
    /// Such as `email` or `notes`.
    Aside,
    /// Such as `Week 3` or a date.
    Time,
    Blank,
    Unknown,
}

/// A heading's words, in lower case.
struct HeadingWords(Vec<String>);

impl HeadingWords {
    fn of(text: &str) -> Self {
        let key = key(if text.len() > LONGEST { "" } else { text });
        let words = key.split(|c: char| !c.is_alphanumeric() && c != '\'');
        Self(words.filter(|word| !word.is_empty()).map(str::to_owned).collect())
    }

    /// Whether any word is known.
    fn has(&self, known: &[&str]) -> bool {
        self.0.iter().any(|word| is_among(known, word))
    }

    /// Whether the whole heading is known.
    fn is(&self, known: &[&str]) -> bool {
        is_among(known, &self.0.join(" "))
    }

    fn has_a_digit(&self) -> bool {
        self.0.iter().any(|word| word.contains(|c: char| c.is_ascii_digit()))
    }

    fn names_a_time(&self) -> bool {
        self.has(COUNTERS) || self.has(TIMES) || self.0.iter().any(|word| month(word).is_some())
    }
}

fn is_among(known: &[&str], word: &str) -> bool {
    known.contains(&word) || word.strip_suffix('s').is_some_and(|single| known.contains(&single))
}

/// The number, from 1, of the month that a word in lower case names in full or in short.
pub(super) fn month(word: &str) -> Option<u32> {
    let names =
        |name: &&str| word == *name || word == &name[..3] || (word, *name) == ("sept", "september");
    MONTHS.iter().position(names).map(|at| at as u32 + 1)
}

pub(crate) fn is_year(number: u32) -> bool {
    (1900..2200).contains(&number)
}

impl Heading {
    pub(crate) fn of(text: &str) -> Self {
        if text.trim().is_empty() {
            return Self::Blank;
        }
        let words = HeadingWords::of(text);
        let is_timed = words.names_a_time() || words.has_a_digit();
        match () {
            () if words.is(NAMES) => Self::Name,
            () if words.is(&["group"]) => Self::Group,
            () if words.is(&["never"]) => Self::Never,
            () if words.is(ITEMS) => Self::Item,
            () if words.is(&["place"]) => Self::Places,
            () if words.has(BANS) => Self::LikeNever,
            () if words.has(GROUPS) && !is_timed && !words.has(&["address", "phone"]) => {
                Self::LikeGroup
            }
            () if words.has(PARTNERS) && !is_timed => Self::LikeNever,
            () if words.has(CARRIED) || words.is(STAMPS) => Self::Aside,
            () if is_timed => Self::Time,
            () => Self::Unknown,
        }
    }
}

/// Whether the heading says that it is a round. A number does not do that alone: `Week 1`, `R1` and
/// `Santa 2025` are rounds, but `Sibling 1` need not be.
pub(crate) fn looks_like_a_round(text: &str) -> bool {
    let words = HeadingWords::of(text);
    let letters = |word: &String| word.chars().filter(|c| c.is_alphabetic()).collect::<String>();
    let stems = HeadingWords(words.0.iter().map(letters).collect());
    let is_counted = stems.names_a_time()
        || [OTHER_COUNTERS, ITEMS, DRAWS].iter().any(|known| stems.has(known))
        || (stems.0.iter().all(|stem| stem.chars().count() <= 2) && !text.contains('+'))
        || words.0.iter().any(|word| word.parse().is_ok_and(is_year));
    match Heading::of(text) {
        Heading::Time => is_counted,
        Heading::Unknown => words.is(DRAWS),
        heading => heading == Heading::Item,
    }
}

/// Whether it says that its round is over, as `Last year` does.
pub(crate) fn is_past(text: &str) -> bool {
    HeadingWords::of(text).has(&["last", "previous", "prev", "prior", "past", "ago", "drew"])
}

/// Whether a number after it counts on from round to round, as after `Week`.
pub(super) fn is_a_counter(text: &str) -> bool {
    COUNTERS.contains(&key(text).as_str())
}

/// Whether it heads what people add to a rota, and so is neither a player, an item nor a round.
pub(crate) fn is_remark(text: &str) -> bool {
    const REMARKS: &[&str] =
        &["note", "comment", "remark", "total", "done", "status", "paid", "checked", "signed"];
    HeadingWords::of(text).is(REMARKS)
        || HeadingWords::of(text).has(&REMARKS[..3])
        || text.trim_end().ends_with('?')
}

/// Whether it heads a column of rounds, as `Week` and `Date` do.
pub(super) fn counts_rounds(text: &str) -> bool {
    const FILLERS: &[&str] =
        &["no", "number", "of", "starting", "beginning", "commencing", "ending"];
    let HeadingWords(mut words) = HeadingWords::of(text);
    words.retain(|word| !FILLERS.contains(&word.as_str()));
    [
        COUNTERS,
        OTHER_COUNTERS,
        &["w c", "time", "start", "end", "from", "to", "until", "start date", "end date"],
    ]
    .iter()
    .any(|known| is_among(known, &words.join(" ")))
}

/// Whether it asks for the player's own name, as `What is your name?` does.
pub(super) fn may_hold_names(text: &str) -> bool {
    let words = HeadingWords::of(text);
    let is_own = |word: &String| [OWN_NAME, NAMES, OTHER_NAMES].iter().any(|it| is_among(it, word));
    let asks = words.has(&["name"]) && words.0.iter().all(is_own) && !words.is(SURNAMES);
    asks || words.is(OTHER_NAMES)
}

pub(super) fn is_surname(text: &str) -> bool {
    HeadingWords::of(text).is(SURNAMES)
}

/// The heading for the round with this number, from 1. `Week 3` is followed by `Week 4`, and a year
/// by the next, but a date gives no hint of the next one.
pub(crate) fn following(
    last: Option<&str>,
    number: usize,
    is_taken: impl Fn(&str) -> bool,
) -> String {
    let counted_on = last.map(str::trim).and_then(|last| {
        let stem = last.trim_end_matches(|c: char| c.is_ascii_digit());
        let count: u32 = last[stem.len()..].parse().ok()?;
        let is_counter = stem.trim().chars().count() <= 1 || is_a_counter(stem);
        let is_yearly = is_year(count) && stem.ends_with(' ') && Heading::of(stem) != Heading::Time;
        (is_counter || is_yearly).then(|| format!("{stem}{}", u64::from(count) + 1))
    });
    counted_on.filter(|heading| !is_taken(heading)).unwrap_or_else(|| format!("Round {number}"))
}
