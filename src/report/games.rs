//! The bundled games.

use serde_json::{Value, json};

use super::table::{csv, lined_up};
use super::{Format, params_json, pretty};
use crate::error::Result;
use crate::games;
use crate::rules::Game;

/// Each bundled game with its title and its parameters' defaults.
///
/// # Errors
///
/// If a bundled game does not compile.
pub fn game_list(format: Format) -> Result<String> {
    let compile = |name| Ok((name, games::rules(name)?.game(&[])?));
    let games: Vec<(&str, Game)> = games::names().map(compile).collect::<Result<_>>()?;
    let rows = |headings: [&str; 3]| -> Vec<Vec<String>> {
        let row = |(name, game): &(&str, Game)| {
            let params: Vec<_> = game.params().map(|(name, n)| format!("{name}={n}")).collect();
            vec![(*name).to_owned(), game.title().to_owned(), params.join(" ")]
        };
        [headings.map(String::from).to_vec()].into_iter().chain(games.iter().map(row)).collect()
    };
    let entry = |(name, game): &(&str, Game)| json!({ "name": name, "title": game.title(), "params": params_json(game) });
    Ok(match format {
        Format::Text => lined_up(&rows(["Name", "Title", "Parameters"]), &[]),
        Format::Json => pretty(&json!({ "games": games.iter().map(entry).collect::<Value>() })),
        Format::Csv => csv(rows(["name", "title", "params"])),
    })
}

/// One bundled game's rules. As text they are the file itself.
///
/// # Errors
///
/// If no game has that name.
pub fn game_rules(name: &str, format: Format) -> Result<String> {
    let rules = games::source(name)?;
    Ok(match format {
        Format::Text => rules.to_owned(),
        Format::Json => pretty(&json!({ "name": name, "rules": rules })),
        Format::Csv => csv([["name", "rules"], [name, rules]]),
    })
}
