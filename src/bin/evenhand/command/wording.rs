//! The library's options and functions, as they are typed on the command line.

use evenhand::wording::{Mention, Term};

pub(crate) fn as_typed(mention: &Mention) -> String {
    let values = mention.values();
    let plain =
        |flag: &str| values.iter().fold(flag.to_owned(), |typed, value| typed + " " + value);
    let heading =
        |flag: &str| values.iter().fold(flag.to_owned(), |typed, it| typed + " " + &quoted(it));
    match (mention.term(), values) {
        (Term::MaxMemory, _) => plain("--max-memory"),
        (Term::GameNames, _) => plain("`evenhand games`"),
        (Term::Replay, [script, file, params @ ..]) => play_command(file, params, script),
        (Term::Exact, _) => plain("--exact"),
        (Term::Decimal, _) => plain("--decimal"),
        (Term::Simulate, [games, style]) => format!("--simulate {games} --play {style}"),
        (Term::Simulate, _) => plain("--simulate"),
        (Term::Play, _) => plain("--play"),
        (Term::Within, _) => plain("--within"),
        (Term::Length, _) => plain("--length"),
        (Term::Grid, _) => plain("`odds`"),
        (Term::PileRule, _) => plain("`evenhand piles --help`"),
        (Term::PileCount, _) => plain("`piles count`"),
        (Term::PileMoves, _) => plain("`piles move`"),
        (Term::PileValues, _) => plain("`piles values`"),
        (Term::PilePeriod, _) => plain("`piles period`"),
        (Term::Piles, _) => plain("--piles"),
        (Term::Modulus, _) => plain("--mod"),
        (Term::UpTo, _) => plain("`piles period --up-to`"),
        (Term::DealCheck, _) => plain("`deal check`"),
        (Term::DealRepair, _) => plain("`deal repair`"),
        (Term::Players, _) => plain("--players"),
        (Term::Items, _) => plain("--items"),
        (Term::Rounds, _) => plain("--rounds"),
        (Term::FirstRound, _) => heading("--from"),
        (Term::FirstRoundNumber, _) => plain("--from"),
        (Term::NextRound, _) => plain("--next"),
        (Term::NameColumn, _) => heading("--name"),
        (Term::NeverColumn, _) => heading("--never"),
        (Term::GroupColumn, _) => heading("--group"),
        (Term::RoundColumn, _) => heading("--round"),
        (Term::Keep, _) => heading("--keep"),
        (Term::Tab, _) => plain("--tab"),
        (Term::Encoding, _) => plain("--encoding"),
        (Term::EachOther, _) => plain("--each-other"),
        (Term::NoMutual, _) => plain("--no-mutual"),
        (Term::OneLoop, _) => plain("--one-loop"),
        (Term::SitOut, _) => plain("--sit-out"),
        (Term::ProRata, _) => plain("--pro-rata"),
        (Term::Repeat, _) => plain("--repeat"),
        (Term::Even, _) => plain("--even"),
        (Term::Gap, _) => plain("--gap"),
        (Term::Balanced, _) => plain("--balanced"),
        (Term::Mix, _) => plain("--mix"),
        (Term::GroupSize, _) => plain("--size"),
        (Term::GroupCount, _) => plain("--groups"),
        (Term::League, _) => plain("--league"),
        (Term::StartDate, _) => plain("--start"),
        (Term::Every, _) => plain("--every"),
        (Term::TogetherColumn, _) => plain("--together"),
        (Term::WishesColumn, _) => plain("--wishes"),
        (Term::Twice, _) => plain("--twice"),
        (Term::And, _) => plain(" "),
        _ => mention.to_string(),
    }
}

/// The text in quotes, such that a shell takes it as it stands.
fn quoted(text: &str) -> String {
    if text.contains(['"', '$', '`', '\\', '!']) {
        single_quoted(text)
    } else {
        format!("\"{text}\"")
    }
}

fn single_quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

fn play_command(file: &str, params: &[String], script: &str) -> String {
    let is_plain = file.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c));
    let looks_like_a_flag = file.len() > 1 && file.starts_with('-');
    let file = if looks_like_a_flag { format!("./{file}") } else { file.to_owned() };
    let file = if is_plain { file } else { single_quoted(&file) };
    let game = [&[file], params].concat().join(" ");
    let script = if script.is_empty() { "\"\"" } else { script };
    format!("evenhand play {game} --script {script}")
}
