//! What the parser can find wrong.

use crate::error::Cause;
use crate::rules::syntax::dice_notation;
use crate::rules::syntax::token::{DECLARATION_WORDS, KEYWORDS, Token, TokenKind};
use crate::text::{closest, did_you_mean, listed};
use crate::wording::Message;

#[derive(Debug, thiserror::Error)]
pub(super) enum SyntaxError {
    #[error("expected {wanted}, but found {found}")]
    Expected { wanted: String, found: String, hint: Option<String> },
    #[error("`{0}` does not start a declaration")]
    NotADeclaration(String),
    #[error("`{0}` declarations cannot stand inside a block")]
    DeclarationInBlock(String),
    #[error("`{0}` is a word of the language, so it cannot be a name")]
    KeywordAsName(String),
    #[error("`{0}` is a die, so it cannot be a name")]
    DieAsName(String),
    #[error("`{0}` is not a roll: it needs at least one die with at least one side")]
    EmptyRoll(String),
    #[error("this number does not fit in 64 bits")]
    HugeNumber,
    #[error("`and` and `or` are mixed without brackets")]
    MixedLogic,
    #[error("comparisons cannot be chained")]
    ChainedComparison,
    #[error("there is no `{0}` in this language")]
    NoSuchStatement(String),
    #[error("a deck of each player starts empty, and is declared by its kinds")]
    FilledHand(String),
    #[error("a deck is on the table already")]
    TableDeck,
    #[error("an array's indices go in one pair of brackets")]
    SeparateIndices,
    #[error("`secret` goes before `{0}`")]
    LateSecret(String),
}

impl Cause for SyntaxError {
    fn hint(&self) -> Option<impl Into<Message>> {
        let hint = match self {
            Self::Expected { hint, .. } => return hint.clone(),
            Self::NotADeclaration(word) => return Some(declaration_hint(word)),
            Self::DeclarationInBlock(_) => {
                "move it to the top of the file, check for a missing `}`, or use `let` for a local"
            }
            Self::KeywordAsName(_) => "pick another name",
            Self::DieAsName(_) => "`d` and a number always means a roll: try `die1` or `first`",
            Self::EmptyRoll(_) => "rolls look like `d6` or `2d6`",
            Self::HugeNumber => "the largest is 9_223_372_036_854_775_807",
            Self::MixedLogic => "write `(a and b) or c`, or `a and (b or c)`",
            Self::ChainedComparison => "write `a < b and b < c`, or `b in low..high`",
            Self::NoSuchStatement(_) => "use `again` to start the turn over, or `repeat n { }`",
            Self::FilledHand(name) => {
                return Some(format!(
                    "write `deck pack {{ ... }}` and `each deck {name} of pack`, and in `setup` \
                     `for p in everyone {{ put(p.{name}, pack) }}` for a copy of it or \
                     `put(p.{name}, draw(pack, 5))` to deal from it"
                ));
            }
            Self::LateSecret(word) => return Some(format!("write `secret {word} ...`")),
            Self::TableDeck => "leave out `table`",
            Self::SeparateIndices => "write `board[1..4, 1..4]`, and `board[x, y]` for a cell",
        };
        Some(hint.to_owned())
    }
}

fn declaration_hint(word: &str) -> String {
    if word == "let" {
        "outside a block, declare a variable with `table` or `each`".to_owned()
    } else if matches!(word, "hidden" | "private" | "secretly") {
        "to hide a variable or a deck, put `secret` before it".to_owned()
    } else if KEYWORDS.contains(&word) {
        "statements go inside `turn { }`, `setup { }` or a function".to_owned()
    } else if let Some(meant) = closest(word, DECLARATION_WORDS) {
        did_you_mean(meant)
    } else {
        format!("a declaration starts with {}", listed(DECLARATION_WORDS, "or"))
    }
}

/// The likely slip behind finding `found` where `wanted` should stand.
pub(super) fn slip(
    wanted: &str,
    before: Token<'_>,
    found: Token<'_>,
    after: Token<'_>,
) -> Option<String> {
    let continues_a_line = found.is("\n") || before.is("\n");
    let hint = match (wanted, found.text) {
        _ if before.is("draw") => {
            "to take a card, write `draw(deck)`; for a game that is drawn, `end \"draw\"`"
        }
        _ if let TokenKind::Dice { count: 1, sides } = found.kind
            && (before.is_name()
                || before.is(")")
                || matches!(before.kind, TokenKind::Number(_))) =>
        {
            let count = if before.is(")") { "n" } else { before.text };
            return Some(dice_notation::total_of(count, &sides.to_string()));
        }
        ("`=`", "==" | ":") => "use `=` to give it a value",
        ("`=`", _) => "every variable starts with a value, as in `= 0`",
        ("`{` or `of`", _) => {
            "write `deck pack { 1..9: 4 }`, or `deck discard of pack` for an empty one"
        }
        ("`for highest` or `for lowest`" | "the label of a tally in double quotes", _) => {
            "write `play for highest \"score\"`, and give points with `tally \"score\", n`"
        }
        ("`table`, `each` or `deck`", _) => {
            "write `secret each card = 0` for what its owner sees, or `secret table x = 0` for \
             what nobody does; a hidden roll is `secret let x = d6`"
        }
        (_, "choose" | "chooses") if before.is("secret") => {
            "write `secretly choose`, or `p secretly chooses`"
        }
        (_, _) if before.is("reveal") => "write `show x`, or `show x to p`",
        ("`prefer`", _) => "each line looks like `prefer Roll if total < 20` or `prefer highest x`",
        ("`,` and a value", _) => "write `record \"label\", value`",
        ("`in`", _) if before.is_name() && !found.is("=") => {
            "write `x in list`; after `choose`, `part from deck` picks several cards"
        }
        ("`:`", _) => "entries look like `Heads: 1`",
        ("`=>`", _) => {
            "entries look like `Name => statement`; \
             a statement with a comma in it, or several statements, go in braces"
        }
        ("a value", "=") if before.is("players") => "write `players 4`, with no `=`",
        ("`{`" | "`)`" | "`,` or `)`", "=") => "use `==` to compare",
        ("`{`", "=>") => "for \"at least\", write `>=`",
        (_, "not") if after.is("in") => "write `not (x in list)`",
        (_, "elif" | "elseif") => "write `else if`",
        ("`{`", "if") => "put the `if` inside the braces",
        ("`)`", ",") if after.is_name() => {
            "give each list its own `for`, with no comma between them"
        }
        ("a name for the option", _) if before.is(",") => {
            "a statement with a comma in it goes in braces: `Big => { tally \"score\", 5 }`"
        }
        ("a name for the option", _) => "to choose among numbers, write `choose x in 1..3`",
        ("`{`", _) => "the body goes in braces, even when it is one statement",
        ("`for`", _) => "write `win highest p.score for p in everyone`",
        ("a value", _) if continues_a_line && found.kind != TokenKind::FileEnd => {
            "a line end finishes a statement: put brackets round one that needs several lines"
        }
        ("a value", _) if found.kind == TokenKind::Quoted => match before.text {
            "highest" | "lowest" => {
                "the rules cannot read a tally: keep `each score = 0`, and write \
                 `win highest p.score for p in everyone`"
            }
            _ => {
                "text is only for labels and messages; for values with names, declare \
                 `die outcome { Miss, Hit }` and write `Hit`"
            }
        },
        ("`,` or a new line", ";") => "put several statements in braces",
        (_, "choose") if before.is_name() => "for another player, write `chooses`",
        (_, _) if before.is("record") => "write `record \"label\", value`",
        (_, _) if before.is("pass") => "to name who plays next, write `pass to` and the player",
        (_, _) if before.is_name() => return closest(before.text, KEYWORDS).map(did_you_mean),
        _ => return None,
    };
    Some(hint.to_owned())
}
