//! A narrated game for programs. docs/commands.md describes each field.

use std::cell::RefCell;

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

use crate::error::Error;
use crate::report::caption::ParamsJson;
use crate::report::json::{AsString, WholeNumber, is_false};
use crate::story::{Change, Event, Outcome, Replay, Story, TurnId};

#[derive(Serialize)]
struct StoryJson<'a> {
    game: &'a str,
    params: ParamsJson<'a>,
    seed: Option<AsString<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seen_by: Option<u32>,
    turns: Turns<'a>,
    finished: bool,
    winners: &'a [usize],
    ending: Option<&'a str>,
    #[serde(serialize_with = "script")]
    script: &'a Story,
    /// Only `Serialize` can meet one, since a report refuses such a story.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
}

pub(super) fn story(story: &Story) -> impl Serialize + Send + Sync {
    let (winners, ending) = match &story.outcome {
        Ok(Outcome::Won { seats }) => (&seats[..], None),
        Ok(Outcome::Ended { label }) => (&[][..], named(label)),
        Ok(Outcome::Waiting { .. }) | Err(_) => (&[][..], None),
    };
    StoryJson {
        game: story.game().title(),
        params: ParamsJson(story.game().params().collect()),
        seed: story.seed().map(AsString),
        seen_by: story.viewer,
        turns: Turns(story),
        finished: matches!(story.outcome, Ok(Outcome::Won { .. } | Outcome::Ended { .. })),
        winners,
        ending,
        script: story,
        error: story.outcome.as_ref().err().map(Error::message),
    }
}

/// A plain `end` has no label.
fn named(label: &str) -> Option<&str> {
    Some(label).filter(|label| !label.is_empty())
}

fn script<S: Serializer>(story: &Story, serializer: S) -> Result<S::Ok, S::Error> {
    if story.viewer.is_some() {
        serializer.serialize_none()
    } else {
        serializer.collect_str(&story.script())
    }
}

/// The game is played again as it is written, since one turn can have a million events.
struct Turns<'a>(&'a Story);

#[derive(Serialize)]
struct TurnJson<'r, 'a> {
    turn: usize,
    seat: usize,
    #[serde(serialize_with = "events")]
    events: &'r RefCell<Replay<'a>>,
    #[serde(serialize_with = "changes")]
    changes: &'r RefCell<Replay<'a>>,
}

impl Serialize for Turns<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let replay = &RefCell::new(self.0.replay());
        serializer.collect_seq(std::iter::from_fn(|| {
            let TurnId { number, seat } = replay.borrow_mut().next_turn()?;
            Some(TurnJson { turn: number, seat, events: replay, changes: replay })
        }))
    }
}

fn events<S: Serializer>(replay: &RefCell<Replay<'_>>, serializer: S) -> Result<S::Ok, S::Error> {
    let mut list = serializer.serialize_seq(None)?;
    replay.borrow_mut().try_events(|told| list.serialize_element(&event(&told)))?;
    list.end()
}

fn changes<S: Serializer>(replay: &RefCell<Replay<'_>>, serializer: S) -> Result<S::Ok, S::Error> {
    let mut list = serializer.serialize_seq(None)?;
    replay.borrow_mut().try_changes(|told| list.serialize_element(&change(&told)))?;
    list.end()
}

#[derive(Serialize)]
struct ChangeJson<'a> {
    seat: Option<usize>,
    name: &'a str,
    value: &'a str,
    #[serde(skip_serializing_if = "is_false")]
    secret: bool,
}

fn change(it: &Change) -> ChangeJson<'_> {
    ChangeJson { seat: it.seat(), name: it.name(), value: it.value(), secret: it.is_secret() }
}

#[derive(Serialize)]
struct ResultJson<'a> {
    value: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seat: Option<usize>,
    #[serde(skip_serializing_if = "is_false")]
    secret: bool,
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
enum EventJson<'a> {
    Roll(ResultJson<'a>),
    Draw(ResultJson<'a>),
    Get(ResultJson<'a>),
    Choose(ResultJson<'a>),
    Look(ChangeJson<'a>),
    Show { values: &'a [String], seat: Option<usize> },
    Tally { label: &'a str, seat: usize, amount: WholeNumber },
    Record { label: &'a str, seat: usize, value: &'a str },
    Reverse,
    Remove { seat: usize },
    Again,
    Pass { seat: usize },
    Win { seats: &'a [usize] },
    End { label: Option<&'a str> },
}

fn event(event: &Event) -> EventJson<'_> {
    let chance = |value, secret| ResultJson { value: Some(value), seat: None, secret };
    let choice = |value, seat, secret| ResultJson { value, seat: Some(seat), secret };
    match *event {
        Event::Roll { ref result, is_secret } => EventJson::Roll(chance(result, is_secret)),
        Event::Draw { ref card, is_secret } => EventJson::Draw(chance(card, is_secret)),
        Event::Chance { ref result, is_secret } => EventJson::Get(chance(result, is_secret)),
        Event::Choose { ref option, seat, is_secret } => {
            EventJson::Choose(choice(Some(option), seat, is_secret))
        }
        Event::UnseenChoice { seat } => EventJson::Choose(choice(None, seat, true)),
        Event::Look { change: ref told } => EventJson::Look(change(told)),
        Event::Show { ref values, seat } => EventJson::Show { values, seat },
        Event::Tally { ref label, seat, amount } => {
            EventJson::Tally { label, seat, amount: WholeNumber(amount) }
        }
        Event::Record { ref label, seat, ref value } => EventJson::Record { label, seat, value },
        Event::Reverse => EventJson::Reverse,
        Event::Remove { seat } => EventJson::Remove { seat },
        Event::Again => EventJson::Again,
        Event::Pass { seat } => EventJson::Pass { seat },
        Event::Win { ref seats } => EventJson::Win { seats },
        Event::End { ref label } => EventJson::End { label: named(label) },
    }
}

#[cfg(feature = "serde")]
crate::report::json::serialize_as! {
    Story => story,
    Event => event,
}
