//! Text that knows where it mentions an option.

use std::fmt;
use std::ops::Range;

use super::term::{Mention, Term};
use crate::wire::Wire;

/// Text for people, in which options can be worded anew. See the [module](super) for an example.
#[derive(Clone, Default, Eq, Hash, PartialEq)]
pub struct Message {
    text: String,
    /// Each with its bytes in the text, in order. They stand beside the text and not in it, so that
    /// no name in a user's file can pass for one.
    mentions: Vec<(Range<usize>, Mention)>,
}

/// Joins text, terms, mentions and other messages, as in `message!["try ", Term::Repeat]`.
macro_rules! message {
    ($($part:expr),+ $(,)?) => {
        $crate::wording::Message::default()$(.then($part))+
    };
}
pub(crate) use message;

impl Message {
    /// The text.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The same message, with each mention in these words.
    #[must_use]
    pub fn worded(&self, wording: impl Fn(&Mention) -> String) -> Self {
        let (mut worded, mut copied) = (Self::default(), 0);
        for (place, mention) in &self.mentions {
            worded.text.push_str(&self.text[copied..place.start]);
            worded.push_mention(&wording(mention), mention.clone());
            copied = place.end;
        }
        worded.text.push_str(&self.text[copied..]);
        worded
    }

    /// `a, b or c`.
    pub(crate) fn listed(parts: impl IntoIterator<Item = Self>, conjunction: &str) -> Self {
        let parts = Vec::from_iter(parts);
        let count = parts.len();
        parts.into_iter().enumerate().fold(Self::default(), |list, (at, part)| match at {
            0 => part,
            _ if at + 1 == count => list.then(format!(" {conjunction} ")).then(part),
            _ => list.then(", ").then(part),
        })
    }

    /// This message, and then that.
    pub(crate) fn then(mut self, next: impl Into<Self>) -> Self {
        let (Self { text, mentions }, start) = (next.into(), self.text.len());
        let moved = |place: Range<usize>| start + place.start..start + place.end;
        self.mentions.extend(mentions.into_iter().map(|(place, mention)| (moved(place), mention)));
        self.text.push_str(&text);
        self
    }

    fn push_mention(&mut self, words: &str, mention: Mention) {
        let start = self.text.len();
        self.text.push_str(words);
        self.mentions.push((start..self.text.len(), mention));
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self { text, mentions: Vec::new() }
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<&String> for Message {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

impl From<Mention> for Message {
    fn from(mention: Mention) -> Self {
        let mut message = Self::default();
        message.push_mention(&mention.to_string(), mention);
        message
    }
}

impl From<Term> for Message {
    fn from(term: Term) -> Self {
        term.with::<&str>([]).into()
    }
}

/// Only the text, so it is worded before it is sent.
impl Wire for Message {
    fn put(&self, out: &mut Vec<u8>) {
        self.text.put(out);
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        String::take(input).map(Self::from)
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}

impl fmt::Debug for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_mentions_are_worded_anew_however_often() {
        let keep = message!["é ", Term::Keep.with(["`repeat`"])];
        let message = message!["try ", Term::Repeat, ", not `repeat`, ", keep, "."];
        let own = r#"try `repeat`, not `repeat`, é `keep("`repeat`")`."#;
        assert_eq!(message.as_str(), own);
        let counted = message.worded(|mention| mention.values().len().to_string());
        assert_eq!(counted.as_str(), "try 0, not `repeat`, é 1.");
        assert_eq!(counted.worded(Mention::to_string), message);
    }
}
