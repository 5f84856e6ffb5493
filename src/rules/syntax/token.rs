//! The words and signs of the language.

use crate::source::Span;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum TokenKind {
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
pub(crate) struct Token<'a> {
    pub(crate) kind: TokenKind,
    pub(crate) text: &'a str,
    pub(crate) span: Span,
}

impl Token<'_> {
    /// Whether this is the given word or sign.
    pub(crate) fn is(&self, text: &str) -> bool {
        self.text == text
    }

    pub(crate) fn is_name(&self) -> bool {
        self.kind == TokenKind::Word && !KEYWORDS.contains(&self.text)
    }

    pub(crate) fn describe(&self) -> String {
        match self.kind {
            TokenKind::LineEnd => "the end of the line".to_owned(),
            TokenKind::FileEnd => "the end of the file".to_owned(),
            TokenKind::Quoted => "text in quotes".to_owned(),
            _ => format!("`{}`", self.text),
        }
    }
}

/// Words that can never be names.
pub(crate) const KEYWORDS: [&str; 21] = [
    "again", "and", "choose", "else", "end", "false", "for", "if", "in", "let", "match", "not",
    "or", "pass", "remove", "repeat", "return", "reverse", "tally", "true", "win",
];

/// Words that are keywords only at the start of a declaration.
pub(crate) const DECLARATION_WORDS: [&str; 16] = [
    "game", "players", "team", "param", "const", "require", "die", "deck", "table", "each", "fn",
    "setup", "turn", "play", "strategy", "secret",
];

/// The other words that count only in their places, and are names anywhere else.
pub(crate) const CONTEXTUAL_WORDS: [&str; 10] =
    ["to", "highest", "lowest", "of", "from", "chooses", "record", "prefer", "secretly", "show"];

/// Longer signs come first, so that the first to fit is the longest.
pub(crate) const SIGNS: [&str; 30] = [
    "==", "!=", "<=", ">=", "=>", "+=", "-=", "*=", "/=", "%=", "..", "=", "<", ">", "+", "-", "*",
    "/", "%", "(", ")", "[", "]", "{", "}", ",", ";", ":", ".", "|",
];
