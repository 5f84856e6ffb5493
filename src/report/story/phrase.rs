//! A narrated game in words.

use crate::story::{Change, Event, Outcome, Step, Story, TurnId};
use crate::text::listed;

/// A turn in words. A deed or a change comes with what joins it to the one before, if there is one.
pub(super) enum Phrase {
    Start,
    Deed(Option<&'static str>, String),
    Change(Option<&'static str>, String),
    /// After the last deed, and after the last change.
    FullStop,
    End,
}

impl Phrase {
    pub(super) fn text(self, TurnId { number, seat }: TurnId) -> String {
        match self {
            Self::Start if number == 0 => "Setup:".to_owned(),
            Self::Start => format!("Turn {number}:"),
            Self::Deed(None, deed) => format!(" seat {seat} {deed}"),
            Self::Change(None, change) => format!("\n  Now {change}"),
            Self::Deed(Some(joint), text) | Self::Change(Some(joint), text) => {
                [joint, &text].concat()
            }
            Self::FullStop => ".".to_owned(),
            Self::End => "\n".to_owned(),
        }
    }
}

/// Gives `say` each phrase of each turn in which anything happens.
pub(super) fn each_phrase<E>(
    story: &Story,
    mut say: impl FnMut(TurnId, Phrase) -> Result<(), E>,
) -> Result<(), E> {
    // A deed waits for the next step, which shows whether it is the last and takes an "and".
    let (mut current, mut waiting, mut deeds, mut changes) = (None, None, 0, 0);
    let mut hear = |next: Option<(TurnId, Step)>| {
        let goes_on = current == next.as_ref().map(|&(turn, _)| turn);
        if let Some((turn, deed)) = current.zip(waiting.take()) {
            let is_last = !(goes_on && matches!(next, Some((_, Step::Event(_)))));
            say(
                turn,
                Phrase::Deed((deeds > 0).then_some(if is_last { " and " } else { ", " }), deed),
            )?;
            deeds += 1;
            if is_last {
                say(turn, Phrase::FullStop)?;
            }
        }
        if let Some(turn) = current.take_if(|_| !goes_on) {
            if changes > 0 {
                say(turn, Phrase::FullStop)?;
            }
            say(turn, Phrase::End)?;
            (deeds, changes) = (0, 0);
        }
        let Some((turn, step)) = next else { return Ok(()) };
        if current.replace(turn).is_none() {
            say(turn, Phrase::Start)?;
        }
        match step {
            Step::Event(event) => waiting = Some(deed(turn, &event)),
            Step::Change(change) => {
                say(turn, Phrase::Change((changes > 0).then_some(", "), change_text(&change)))?;
                changes += 1;
            }
        }
        Ok(())
    };
    story.retell(|turn, step| hear(Some((turn, step))))?;
    hear(None)
}

pub(super) fn outcome_text(story: &Story) -> Option<String> {
    match &story.outcome {
        Ok(Outcome::Won { seats }) => {
            let winners = if seats.len() == 1 { "winner is" } else { "winners are" };
            Some(format!("The {winners} {}.", named(seats)))
        }
        Ok(Outcome::Ended { label }) if label.is_empty() => Some("The game is over.".to_owned()),
        Ok(Outcome::Ended { label }) => Some(format!("There is no winner: {label}.")),
        Ok(Outcome::Waiting { prompt }) => {
            Some(format!("The script ends before the game does: {prompt}."))
        }
        Err(_) => None,
    }
}

fn named(seats: &[usize]) -> String {
    format!("seat{} {}", if seats.len() == 1 { "" } else { "s" }, listed(seats, "and"))
}

/// What the current player does, as a part of a sentence.
fn deed(turn: TurnId, event: &Event) -> String {
    let whose =
        |&seat: &usize| if seat == turn.seat { String::new() } else { format!(" to seat {seat}") };
    let unseen = |&is_secret: &bool| if is_secret { " unseen" } else { "" };
    let secretly = |&is_secret: &bool| if is_secret { " secretly" } else { "" };
    match event {
        Event::Roll { result, is_secret } => format!("rolls {result}{}", unseen(is_secret)),
        Event::Draw { card, is_secret } => format!("draws {card}{}", unseen(is_secret)),
        Event::Chance { result, is_secret } => format!("gets {result}{}", unseen(is_secret)),
        Event::Choose { option, seat, is_secret } if *seat == turn.seat => {
            format!("chooses {option}{}", secretly(is_secret))
        }
        Event::Choose { option, seat, is_secret: true } => {
            format!("waits while seat {seat} chooses {option} secretly")
        }
        Event::Choose { option, seat, .. } => format!("sees seat {seat} choose {option}"),
        Event::UnseenChoice { seat } if *seat == turn.seat => "chooses secretly".to_owned(),
        Event::UnseenChoice { seat } => format!("waits while seat {seat} chooses secretly"),
        Event::Look { change } if change.is_secret() && change.seat() == Some(turn.seat) => {
            format!("holds {} = {}", change.name(), change.value())
        }
        Event::Look { change } => format!("leaves {}", change_text(change)),
        Event::Show { values, seat } => {
            let shown = if values.is_empty() { "nothing".to_owned() } else { values.join(" ") };
            match seat {
                Some(seat) if *seat == turn.seat => format!("is shown {shown}"),
                Some(seat) => format!("shows {shown} to seat {seat}"),
                None => format!("shows {shown}"),
            }
        }
        Event::Tally { label, seat, amount } => {
            format!("tallies {amount} \"{label}\"{}", whose(seat))
        }
        Event::Record { label, seat, value } => {
            format!("records \"{label}\" {value}{}", whose(seat))
        }
        Event::Reverse => "reverses play".to_owned(),
        Event::Remove { seat } if *seat == turn.seat => "is out".to_owned(),
        Event::Remove { seat } => format!("puts seat {seat} out"),
        Event::Again => "goes again".to_owned(),
        Event::Pass { seat } if *seat == turn.seat => "takes the next turn".to_owned(),
        Event::Pass { seat } => format!("passes to seat {seat}"),
        Event::Win { seats } if seats[..] == [turn.seat] => "wins".to_owned(),
        Event::Win { seats } => format!("ends the game with a win for {}", named(seats)),
        Event::End { label } if label.is_empty() => "ends the game".to_owned(),
        Event::End { label } => format!("ends the game as \"{label}\""),
    }
}

fn change_text(change: &Change) -> String {
    let (name, value) = (change.name(), change.value());
    let secret = if change.is_secret() { " (secret)" } else { "" };
    match change.seat() {
        Some(seat) => format!("seat {seat}'s {name} = {value}{secret}"),
        None => format!("{name} = {value}{secret}"),
    }
}
