//! The library's options and functions, as the page labels them.

use evenhand::wording::{Mention, Term};

/// The settings for a report that mentions them.
#[cfg(any(feature = "opening", feature = "rest"))]
pub(crate) fn layout() -> evenhand::report::Options {
    evenhand::report::Options::new().wording(as_labelled)
}

pub(crate) fn as_labelled(mention: &Mention) -> String {
    let values = mention.values();
    let label = |label: &str| format!("“{label}”");
    let field = |name: &str| match values {
        [] => label(name),
        [value, ..] => format!("`{value}` in “{name}”"),
    };
    let column = |role: &str| match values {
        [] => format!("“{role}” under “Columns”"),
        [heading, ..] => format!("“{role}” for `{heading}` under “Columns”"),
    };
    match (mention.term(), values) {
        (Term::MaxMemory, _) => "a device that has more".to_owned(),
        (Term::GameNames, _) => label("Game"),
        (Term::Replay, [script, ..]) if script.is_empty() => "no roll or choice".to_owned(),
        (Term::Replay, [script, ..]) => format!("the rolls and choices {script}"),
        (Term::Simulate, [games, styles, ..]) => {
            format!("“Simulate” with {games} games, in the style `{styles}`,")
        }
        (Term::Simulate, [games]) => format!("“Simulate” with {games} games"),
        (Term::Simulate, _) => label("Simulate"),
        (Term::Play, [style]) if style == "random" => label("At random"),
        (Term::Play, [style]) if style == "search" => label("Search"),
        (Term::Play, _) => field("Choices"),
        (Term::Grid, _) => "a sweep".to_owned(),
        (Term::Exact, _) => label("Figures: Exact fractions"),
        (Term::Decimal, _) => label("Figures: Decimals"),
        (Term::Within, _) => field("Error to reach"),
        (Term::Length, _) => "the lengths".to_owned(),
        (Term::PileRule, _) => label("How to write a rule"),
        (Term::PileCount, _) => label("Starts"),
        (Term::PileMoves, _) => label("Winning moves"),
        (Term::PileValues, _) => label("Nim-values"),
        (Term::PilePeriod, _) => label("Period"),
        (Term::Piles, _) => field("So many piles"),
        (Term::Modulus, _) => field("Count modulo"),
        (Term::UpTo, _) => field("Look for a period up to"),
        (Term::Players, _) => field("Who plays from now on"),
        (Term::Items, _) => field("Items"),
        (Term::Rounds, _) => field("Rounds in all"),
        (Term::FirstRound | Term::FirstRoundNumber, _) => field("First round that is not history"),
        (Term::NextRound, _) => label("The filled rounds are: History"),
        (Term::DealRepair, _) => label("The filled rounds are: To be mended"),
        (Term::DealCheck, _) => label("Check the rules"),
        (Term::NameColumn, _) => column("Names"),
        (Term::NeverColumn, _) => column("Never"),
        (Term::GroupColumn, _) => column("Household or group"),
        (Term::TogetherColumn, _) => column("Stay together"),
        (Term::WishesColumn, _) => column("Wish list"),
        (Term::RoundColumn, _) => column("A round"),
        (Term::Keep, _) => column("No part of the deal"),
        (Term::Tab, _) => label("Tab"),
        (Term::Encoding, _) => label("Encoding"),
        (Term::EachOther, _) => "the job “Secret Santa”".to_owned(),
        (Term::League, _) => "the job “League”".to_owned(),
        (Term::GroupSize, _) => label("Groups: Of at most"),
        (Term::GroupCount, _) => field("Groups: So many"),
        (Term::NoMutual, _) => label("No two draw each other"),
        (Term::OneLoop, _) => label("Each round is one circle"),
        (Term::SitOut, _) => label("Take turns off"),
        (Term::ProRata, _) => label("Duties go by the rounds present"),
        (Term::Gap, _) => field("Rounds off between duties"),
        (Term::Repeat, _) => label("Allow repeats"),
        (Term::Even, _) => label("Even loads"),
        (Term::Balanced, _) => label("Balance the order"),
        (Term::Mix, _) => label("Vary who shares an item"),
        (Term::Twice, _) => label("Add the return matches"),
        (Term::StartDate, _) => field("First date"),
        (Term::Every, _) => field("A round every"),
        (Term::And, _) => " with ".to_owned(),
        _ => mention.to_string(),
    }
}

#[cfg(test)]
mod tests {
    const TERMS: &str = include_str!("../../../src/wording/term.rs");
    const PAGE: &str = include_str!("../../src/index.html");
    const SCRIPTS: [&str; 3] = [
        include_str!("../../src/deal/fields.ts"),
        include_str!("../../src/deal/open.ts"),
        include_str!("../../src/odds/styles.ts"),
    ];

    /// The part of this file that gives the labels.
    fn code() -> &'static str {
        include_str!("wording.rs").split("#[cfg(test)]").next().unwrap()
    }

    #[test]
    fn every_term_has_words_of_the_page() {
        let arms = TERMS.split("fn name_in_rust").nth(1).unwrap().split("Self::").skip(1);
        for term in arms.map(|arm| arm.split(' ').next().unwrap()) {
            assert!(code().contains(&format!("Term::{term}")), "{term}");
        }
    }

    #[test]
    fn every_label_is_on_the_page() {
        let page = (PAGE.to_owned() + &SCRIPTS.concat()).to_lowercase();
        for call in [" label(\"", " field(\"", " column(\""] {
            for label in code().split(call).skip(1).map(|rest| rest.split('"').next().unwrap()) {
                assert!(label.to_lowercase().split(": ").all(|it| page.contains(it)), "{label}");
            }
        }
    }
}
