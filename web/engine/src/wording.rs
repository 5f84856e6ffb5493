//! The library's options and functions, as the page labels them.

use evenhand::wording::{Mention, Term};

pub(crate) fn as_labelled(mention: &Mention) -> String {
    let values = mention.values();
    let field = |label: &str| match values {
        [] => format!("“{label}”"),
        [value, ..] => format!("`{value}` under “{label}”"),
    };
    let heading = |heading: &str| match values {
        [] => format!("the heading `{heading}`"),
        [old, ..] => format!("the heading `{heading}` in place of `{old}`"),
    };
    let in_the_command = |what: &str| format!("the command's option for {what}");
    match (mention.term(), values) {
        (Term::GameNames, _) => field("Game"),
        (Term::Replay, [script, ..]) if script.is_empty() => "no roll or choice".to_owned(),
        (Term::Replay, [script, ..]) => format!("the rolls and choices {script}"),
        (Term::Simulate, [games, styles]) if styles != "random" => {
            format!("the command's simulation of {games} games with the styles `{styles}`")
        }
        (Term::Simulate, [games, ..]) => format!("“Simulate” with {games} games"),
        (Term::Simulate, _) => field("Simulate"),
        (Term::Play, [style]) if style != "random" => format!("the command's style `{style}`"),
        (Term::Play, _) => "“Choices: At random”".to_owned(),
        (Term::Grid, _) => field("Run"),
        (Term::PileRule, _) => field("How to write a rule"),
        (Term::PileCount, _) => field("Starts"),
        (Term::PileMoves, _) => field("Winning moves"),
        (Term::PileValues, _) => field("Nim-values"),
        (Term::PilePeriod, _) => field("Period"),
        (Term::Piles, _) => field("So many piles"),
        (Term::Modulus, _) => field("Count modulo"),
        (Term::Players, _) => field("Players"),
        (Term::Items, _) => field("Items"),
        (Term::Rounds, _) => field("Rounds in all"),
        (Term::FirstRound | Term::FirstRoundNumber, _) => field("First round that is not history"),
        (Term::Keep, _) => field("Columns that are no rounds"),
        (Term::EachOther, _) => field("Players draw each other"),
        (Term::NoMutual, _) => field("No two draw each other"),
        (Term::OneLoop, _) => field("Each round is one circle"),
        (Term::SitOut, _) => field("Take turns off"),
        (Term::Repeat, _) => field("Allow repeats"),
        (Term::And, _) => ", and ".to_owned(),
        // The page has no field for these, but its user can change the sheet to the same effect.
        (Term::NameColumn, _) => heading("name"),
        (Term::NeverColumn, _) => heading("never"),
        (Term::GroupColumn, _) => heading("group"),
        (Term::RoundColumn, _) => "a heading such as `Round 1`".to_owned(),
        (Term::MaxMemory, _) => in_the_command("memory"),
        (Term::Exact, _) => in_the_command("exact fractions"),
        (Term::Within, _) => in_the_command("the error to reach"),
        (Term::Decimal, _) => in_the_command("decimals"),
        (Term::Length, _) => "the lengths".to_owned(),
        (Term::UpTo, _) => "the command".to_owned(),
        (Term::DealCheck, _) => "the command's check".to_owned(),
        (Term::DealRepair, _) => "the command's repair".to_owned(),
        (Term::NextRound, _) => in_the_command("the next round"),
        (Term::Tab, _) => in_the_command("tabs"),
        (Term::Encoding, _) => in_the_command("encodings"),
        (Term::ProRata, _) => in_the_command("pro rata duties"),
        (Term::Even, _) => in_the_command("even loads"),
        (Term::Gap, _) => in_the_command("a gap between duties"),
        (Term::Balanced, _) => in_the_command("a balanced order"),
        (Term::Mix, _) => in_the_command("mixed partners"),
        (Term::GroupSize, _) => in_the_command("the size of groups"),
        (Term::GroupCount, _) => in_the_command("the number of groups"),
        (Term::League, _) => in_the_command("leagues"),
        (Term::StartDate, _) => in_the_command("the first date"),
        (Term::Every, _) => in_the_command("how often rounds are"),
        (Term::TogetherColumn, _) => in_the_command("those who stay together"),
        (Term::WishesColumn, _) => in_the_command("wish lists"),
        (Term::Twice, _) => in_the_command("return matches"),
        _ => mention.to_string(),
    }
}
