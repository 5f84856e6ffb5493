//! The library's options and functions, as they are written in Python.

use evenhand::wording::{Mention, Term};

pub(crate) fn as_keyword(mention: &Mention) -> String {
    let values = mention.values();
    let code = |text: &str| format!("`{text}`");
    let flag = |keyword: &str| format!("`{keyword}=True`");
    let number = |keyword: &str| format!("`{keyword}={}`", values.first().map_or("", |it| it));
    let text = |keyword: &str| {
        format!("`{keyword}={}`", String::from_iter(values.first().map(|it| quoted(it))))
    };
    // Advice can name several columns, which then go in one list.
    let listed = |keyword: &str| match values.first() {
        Some(heading) => format!("`{keyword}=[{}]`", quoted(heading)),
        None => text(keyword),
    };
    match (mention.term(), values) {
        (Term::MaxMemory, _) => text("max_memory"),
        (Term::GameNames, _) => code("evenhand.games()"),
        (Term::Replay, [script, file, params @ ..]) => play_call(file, params, script),
        (Term::Exact, _) => flag("exact"),
        (Term::Decimal, _) => flag("decimal"),
        (Term::Simulate, [games, style]) => format!("`simulate={games}, play={}`", quoted(style)),
        (Term::Simulate, _) => number("simulate"),
        (Term::Play, _) => text("play"),
        (Term::Within, _) => number("within"),
        (Term::Length, _) => flag("length"),
        (Term::Grid, _) => code("%%game"),
        (Term::PileRule, _) => code("help(evenhand.piles)"),
        (Term::PileCount, _) => code("piles.count"),
        (Term::PileMoves, _) => code("piles.move"),
        (Term::PileValues, _) => code("piles.values"),
        (Term::PilePeriod, _) => code("piles.period"),
        (Term::Piles, _) => number("piles"),
        (Term::Modulus, _) => number("mod"),
        (Term::UpTo, _) => code("piles.period(up_to=)"),
        (Term::DealCheck, _) => code("deal.check"),
        (Term::DealRepair, _) => code("deal.repair"),
        (Term::Players, _) => text("players"),
        (Term::Items, _) => text("items"),
        (Term::Rounds, _) => number("rounds"),
        (Term::FirstRound, _) => text("from_round"),
        (Term::FirstRoundNumber, _) => number("from_round"),
        (Term::NextRound, _) => flag("next"),
        (Term::NameColumn, _) => text("name"),
        (Term::NeverColumn, _) => listed("never"),
        (Term::GroupColumn, _) => text("group"),
        (Term::RoundColumn, _) => listed("round"),
        (Term::Keep, _) => listed("keep"),
        (Term::Tab, _) => text("tab"),
        (Term::Encoding, _) => text("encoding"),
        (Term::EachOther, _) => flag("each_other"),
        (Term::NoMutual, _) => flag("no_mutual"),
        (Term::OneLoop, _) => flag("one_loop"),
        (Term::SitOut, _) => flag("sit_out"),
        (Term::ProRata, _) => flag("pro_rata"),
        (Term::Repeat, _) => flag("repeat"),
        (Term::Even, _) => flag("even"),
        (Term::Gap, _) => number("gap"),
        (Term::Balanced, _) => flag("balanced"),
        (Term::Mix, _) => flag("mix"),
        (Term::GroupSize, _) => number("size"),
        (Term::GroupCount, _) => number("groups"),
        (Term::League, _) => flag("league"),
        (Term::StartDate, _) => text("start"),
        (Term::Every, _) => text("every"),
        (Term::TogetherColumn, _) => text("together"),
        (Term::WishesColumn, _) => text("wishes"),
        (Term::Twice, _) => flag("twice"),
        (Term::And, _) => " and ".to_owned(),
        _ => mention.to_string(),
    }
}

/// A string in JSON is one in Python too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn play_call(file: &str, params: &[String], script: &str) -> String {
    // Rules that come from no file are named for their variable, as `<rules>` is.
    let variable = file.strip_prefix('<').and_then(|rest| rest.strip_suffix('>'));
    let game = variable.map_or_else(|| quoted(file), str::to_owned);
    let entries = params.iter().filter_map(|param| param.split_once('='));
    let entries = Vec::from_iter(entries.map(|(name, value)| format!("{}: {value}", quoted(name))));
    let params =
        if entries.is_empty() { String::new() } else { format!(", {{{}}}", entries.join(", ")) };
    format!("evenhand.play({game}{params}, script={})", quoted(script))
}
