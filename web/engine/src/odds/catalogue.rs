//! The bundled games, and the words of the language.

use evenhand::{Error, games, internal};
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Catalogue {
    games: Vec<BundledGame>,
    keywords: Vec<&'static str>,
    built_ins: Vec<&'static str>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct BundledGame {
    name: &'static str,
    title: String,
    rules: &'static str,
}

pub(crate) fn catalogue() -> Result<Catalogue, Error> {
    let entry = |name| {
        let title = games::rules(name)?.title().to_owned();
        Ok(BundledGame { name, title, rules: games::source(name)? })
    };
    let games = games::names().map(entry).collect::<Result<_, Error>>()?;
    let [keywords, built_ins] = internal::language_words();
    Ok(Catalogue { games, keywords, built_ins })
}
