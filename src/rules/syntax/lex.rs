//! The lexer. It takes text and gives tokens, among which the brackets match.
//!
//! The end of a line is a token, since it ends a statement, except within `( )` and `[ ]`.

use super::dice_notation;
use super::token::{SIGNS, Token, TokenKind};
use crate::error::{Cause, Result};
use crate::source::Span;
use crate::wording::Message;
use crate::work::Reservation;

const CURLY_QUOTES: [char; 5] = ['“', '”', '„', '«', '»'];

/// Signs that word processors put in place of ours.
const TYPESET: [(char, &str); 7] =
    [('−', "-"), ('–', "-"), ('×', "*"), ('÷', "/"), ('≤', "<="), ('≥', ">="), ('≠', "!=")];

/// Signs from other languages, with what to write here.
const FOREIGN: [(&str, &str); 15] = [
    ("&&", "write `and`"),
    ("||", "write `or`"),
    ("===", "use `==` to compare"),
    ("!==", "write `!=`"),
    ("<>", "write `!=`"),
    ("=<", "write `<=`"),
    (":=", "use `=` to assign"),
    ("++", "write `+= 1`"),
    ("->", "write `=>`"),
    ("..=", "write `..`, which includes both ends"),
    ("...", "write `..`, which includes both ends"),
    ("…", "write `..`, which includes both ends"),
    ("//", "a comment starts with `#`, and `/` already rounds down"),
    ("/*", "a comment starts with `#`"),
    ("**", "there are no powers: multiply with `*`"),
];

#[derive(Debug, thiserror::Error)]
enum LexError {
    #[error("`{0}` is not part of the language")]
    Foreign(&'static str, &'static str),
    #[error("the character `{}` has no meaning here", if .0.is_control() { .0.escape_default().to_string() } else { .0.to_string() })]
    Stray(char),
    #[error("this text has no closing quote")]
    UnclosedQuote,
    #[error("numbers are whole: there are no decimals")]
    Decimal,
    #[error("this number does not fit in 64 bits")]
    HugeNumber,
    #[error("`{0}` is not a number, a roll or a name")]
    BadNumber(String),
    #[error("dice do not explode by themselves")]
    Exploding(i64),
    #[error("this `{0}` is never closed")]
    Unclosed(String),
    #[error("this `{0}` closes nothing")]
    Unopened(String),
}

impl Cause for LexError {
    fn hint(&self) -> Option<impl Into<Message>> {
        let hint = match self {
            Self::Foreign(_, hint) => hint,
            Self::Stray('!') => "write `not`",
            Self::Stray('&') => "write `and`",
            Self::Stray('^') => "there are no powers: multiply with `*`",
            Self::Stray('\'' | '‘' | '’') => "text goes in double quotes",
            Self::Stray('?') => "write `if condition { a } else { b }`",
            Self::Stray(_) | Self::Unopened(_) => "remove it",
            Self::UnclosedQuote => "add a `\"` on the same line",
            Self::Decimal => "for a chance of 0.25, write `chance(1, 4)`",
            Self::HugeNumber => "the largest is 9_223_372_036_854_775_807",
            Self::BadNumber(word) if let Some(hint) = dice_notation::hint(word) => {
                return Some(hint);
            }
            Self::BadNumber(_) => "rolls look like `2d6`, and names start with a letter",
            Self::Exploding(sides) => return Some(dice_notation::exploding(&sides.to_string())),
            Self::Unclosed(open) => return Some(format!("add a `{}`", closer(open))),
        };
        Some(hint.to_owned())
    }
}

/// The tokens of `text`, ending in `FileEnd`. Brackets are known to match afterwards.
pub(super) fn lex<'a>(text: &'a str, held: &mut Reservation) -> Result<Vec<Token<'a>>> {
    let mut tokens = Vec::new();
    let mut open: Vec<Token<'_>> = Vec::new();
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        if first == '#' {
            at += text[at..].find('\n').unwrap_or(text.len() - at);
            continue;
        }
        let line_end_counts = open.last().is_none_or(|bracket| bracket.is("{"));
        if first.is_whitespace() && !(first == '\n' && line_end_counts) {
            at += first.len_utf8();
            continue;
        }
        let token = token_at(text, at, first)?;
        match_bracket(token, &mut open)?;
        at = token.span.range().end;
        tokens.push(token);
        held.resize(size_of_val(&tokens[..]) + size_of_val(&open[..]))?;
    }
    if let Some(bracket) = open.last() {
        return Err(LexError::Unclosed(bracket.text.to_owned()).at(bracket.span));
    }
    let end = text.trim_end().len();
    tokens.push(Token { kind: TokenKind::FileEnd, text: "", span: Span::new(end..end) });
    Ok(tokens)
}

fn token_at(text: &str, at: usize, first: char) -> Result<Token<'_>> {
    let rest = &text[at..];
    let span = |length: usize| Span::new(at..at + length);
    let token = |kind, length| Token { kind, text: &rest[..length], span: span(length) };
    if first == '\n' {
        Ok(token(TokenKind::LineEnd, 1))
    } else if first == '"' || CURLY_QUOTES.contains(&first) {
        let length = quoted_length(rest, first)
            .ok_or_else(|| LexError::UnclosedQuote.at(span(first.len_utf8())))?;
        match rest[..length].chars().find(|&c| c.is_control() && c != '\t') {
            Some(control) => Err(LexError::Stray(control).at(span(length))),
            None => Ok(token(TokenKind::Quoted, length)),
        }
    } else if is_word_part(first) {
        let length = rest.find(|c| !is_word_part(c)).unwrap_or(rest.len());
        let kind = word_kind(&rest[..length], &rest[length..]);
        let is_exclaimed = rest[length..].starts_with('!') && !rest[length..].starts_with("!=");
        match kind.map_err(|error| error.at(span(length)))? {
            TokenKind::Dice { sides, .. } if is_exclaimed => {
                Err(LexError::Exploding(sides).at(span(length + 1)))
            }
            kind => Ok(token(kind, length)),
        }
    } else if let Some(&(sign, hint)) = FOREIGN.iter().find(|(sign, _)| rest.starts_with(sign)) {
        Err(LexError::Foreign(sign, hint).at(span(sign.len())))
    } else if let Some(sign) = SIGNS.iter().find(|&sign| rest.starts_with(sign)) {
        Ok(token(TokenKind::Sign, sign.len()))
    } else if let Some((_, sign)) = TYPESET.iter().find(|(typeset, _)| *typeset == first) {
        Ok(Token { kind: TokenKind::Sign, text: sign, span: span(first.len_utf8()) })
    } else {
        Err(LexError::Stray(first).at(span(first.len_utf8())))
    }
}

fn is_word_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || unicode_normalization::char::is_combining_mark(c)
}

fn word_kind(word: &str, after: &str) -> Result<TokenKind, LexError> {
    let is_number = |text: &str| {
        text.starts_with(|c: char| c.is_ascii_digit())
            && text.bytes().all(|b| b.is_ascii_digit() || b == b'_')
    };
    let value = |text: &str| text.replace('_', "").parse().map_err(|_| LexError::HugeNumber);
    let signed = |text: &str| i64::try_from(value(text)?).map_err(|_| LexError::HugeNumber);
    match word.split_once('d') {
        Some(("", sides)) if is_number(sides) => {
            Ok(TokenKind::Dice { count: 1, sides: signed(sides)? })
        }
        Some((count, sides)) if is_number(count) && is_number(sides) => {
            Ok(TokenKind::Dice { count: signed(count)?, sides: signed(sides)? })
        }
        _ if is_number(word) => match after.as_bytes() {
            [b'.', b'0'..=b'9', ..] => Err(LexError::Decimal),
            _ => Ok(TokenKind::Number(value(word)?)),
        },
        _ if word.starts_with(char::is_numeric) => Err(LexError::BadNumber(word.to_owned())),
        _ => Ok(TokenKind::Word),
    }
}

/// The length of the quoted text at the start of `rest`. Quotes of another style may stand inside
/// it, and close it only where nothing else does.
fn quoted_length(rest: &str, opener: char) -> Option<usize> {
    let mut closer = None;
    let on_the_line = rest.char_indices().skip(1).take_while(|&(_, c)| c != '\n');
    for (at, quote) in on_the_line.filter(|(_, c)| *c == '"' || CURLY_QUOTES.contains(c)) {
        closer = Some(at + quote.len_utf8());
        if (quote == '"') == (opener == '"') {
            break;
        }
    }
    closer
}

/// What stands between the quotes of a `Quoted` token.
pub(super) fn unquote(quoted: &str) -> String {
    let mut chars = quoted.chars();
    let (opener, _) = (chars.next(), chars.next_back());
    let text = chars.as_str().replace(['\t', '\u{a0}'], " ");
    // An editor that curled the quotes curled the apostrophes too.
    if opener == Some('"') { text } else { text.replace(['‘', '’'], "'") }
}

fn closer(opener: &str) -> &'static str {
    match opener {
        "(" => ")",
        "[" => "]",
        _ => "}",
    }
}

fn match_bracket<'a>(token: Token<'a>, open: &mut Vec<Token<'a>>) -> Result<()> {
    match token.text {
        "(" | "[" | "{" => open.push(token),
        ")" | "]" | "}" => match open.pop() {
            Some(opener) if token.is(closer(opener.text)) => {}
            Some(opener) if !opener.is("{") || open.iter().any(|t| token.is(closer(t.text))) => {
                return Err(LexError::Unclosed(opener.text.to_owned()).at(opener.span));
            }
            _ => return Err(LexError::Unopened(token.text.to_owned()).at(token.span)),
        },
        _ => {}
    }
    Ok(())
}
