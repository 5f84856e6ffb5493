//! The bundled games.

use serde::Serialize;

use super::caption::ParamsJson;
use super::options::{Format, Options};
use super::stream::Report;
use super::table::{csv, lined_up};
use crate::error::Result;
use crate::games;
use crate::rules::Game;

#[derive(Serialize)]
struct ListJson<'a> {
    games: Vec<EntryJson<'a>>,
}

#[derive(Serialize)]
struct EntryJson<'a> {
    name: &'a str,
    title: &'a str,
    params: ParamsJson<'a>,
}

#[derive(Serialize)]
struct RulesJson<'a> {
    name: &'a str,
    rules: &'a str,
}

/// Each bundled game with its title and its parameters' defaults. [`Report`] has an example.
///
/// # Errors
///
/// If a bundled game does not compile.
pub fn game_list(options: &Options) -> Result<Report<'static>> {
    let compile = |name| Ok((name, games::rules(name)?.game(&[])?));
    let games: Vec<(&str, Game)> = games::names().map(compile).collect::<Result<_>>()?;
    let rows = |headings: [&str; 3]| -> Vec<Vec<String>> {
        let row = |(name, game): &(&str, Game)| {
            let params: Vec<_> = game.params().map(|(name, n)| format!("{name}={n}")).collect();
            vec![(*name).to_owned(), game.title().to_owned(), params.join(" ")]
        };
        [headings.map(String::from).to_vec()].into_iter().chain(games.iter().map(row)).collect()
    };
    Ok(match options.format {
        Format::Text => Report::of_text(lined_up(&rows(["Name", "Title", "Parameters"]), &[])),
        Format::Json => Report::new(move |out| {
            let entries = games.iter().map(|(name, game)| EntryJson {
                name,
                title: game.title(),
                params: ParamsJson(game.params().collect()),
            });
            Report::of_json(ListJson { games: entries.collect() }).write_to(out)
        }),
        Format::Csv => Report::of_text(csv(rows(["name", "title", "params"]))),
    })
}

/// One bundled game's rules. As text they are the file itself.
///
/// ```
/// use evenhand::{games, report};
///
/// let report = report::game_rules("pig", &report::Options::new())?;
/// assert_eq!(report.to_string(), games::source("pig")?);
/// # Ok::<(), evenhand::Error>(())
/// ```
///
/// # Errors
///
/// If no game has that name.
pub fn game_rules<'a>(name: &'a str, options: &Options) -> Result<Report<'a>> {
    let rules = games::source(name)?;
    Ok(match options.format {
        Format::Text => Report::of_text(rules.to_owned()),
        Format::Json => Report::of_json(RulesJson { name, rules }),
        Format::Csv => Report::of_text(csv([["name", "rules"], [name, rules]])),
    })
}
