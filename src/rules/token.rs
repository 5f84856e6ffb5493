//! The words and signs of the language.

use crate::source::Span;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Kind {
    /// A name or a keyword. Many words are keywords only in some places, so the parser decides.
    Word,
    Sign,
    /// Unsigned, so that the lowest integer can be written with a minus before it.
    Number(u64),
    Dice {
        count: i64,
        sides: i64,
    },
    /// Text in quotes, the quotes included.
    Quoted,
    LineEnd,
    FileEnd,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind,
    pub(super) text: &'a str,
    pub(super) span: Span,
}

impl Token<'_> {
    /// Whether this is the given word or sign.
    pub(super) fn is(&self, text: &str) -> bool {
        self.text == text
    }

    pub(super) fn is_name(&self) -> bool {
        self.kind == Kind::Word && !KEYWORDS.contains(&self.text)
    }

    pub(super) fn describe(&self) -> String {
        match self.kind {
            Kind::LineEnd => "the end of the line".to_owned(),
            Kind::FileEnd => "the end of the file".to_owned(),
            Kind::Quoted => "text in quotes".to_owned(),
            _ => format!("`{}`", self.text),
        }
    }
}

/// Words that can never be names.
pub(super) const KEYWORDS: [&str; 21] = [
    "again", "and", "choose", "else", "end", "false", "for", "if", "in", "let", "match", "not",
    "or", "pass", "remove", "repeat", "return", "reverse", "tally", "true", "win",
];

/// Words that are keywords only at the start of a declaration.
pub(super) const DECLARATION_WORDS: [&str; 13] = [
    "game", "players", "team", "param", "const", "require", "die", "deck", "table", "each", "fn",
    "setup", "turn",
];

/// Longer signs come first, so that the first to fit is the longest.
pub(super) const SIGNS: [&str; 30] = [
    "==", "!=", "<=", ">=", "=>", "+=", "-=", "*=", "/=", "%=", "..", "=", "<", ">", "+", "-", "*",
    "/", "%", "(", ")", "[", "]", "{", "}", ",", ";", ":", ".", "|",
];
