//! A mixed strategy written out as a table, with a row for each information set and option.

use crate::collections::{Map, Set};
use crate::error::Error;
use crate::odds::query::Query;
use crate::odds::solve::equilibrium::{Equilibrium, Treeplex, WHOLE};
use crate::rules::{Reader, Sight};
use crate::text::how_often;
use crate::work::{Control, Stage};

/// What a word of a view takes while it is decoded, read and spelled.
const BYTES_A_WORD: usize = 32;

/// An information set in words.
struct Told<'m> {
    set: usize,
    /// It has read the view up to here.
    reader: Reader<'m>,
    seen: String,
    options: Vec<String>,
}

/// Gives the headings, and then each seat's sets, each before those that follow from it.
pub(super) fn write<E: From<Error>>(
    equilibrium: &Equilibrium,
    query: &Query<'_>,
    control: &Control,
    mut rows: impl FnMut(&[String]) -> Result<(), E>,
) -> Result<(), E> {
    rows(&["seat", "seen", "option", "chance", "how often", "reached"].map(String::from))?;
    let total = equilibrium.strategies().map(|(treeplex, _)| treeplex.sets.len() as u64).sum();
    let (start, mut done) = (query.start(), 0);
    for ((treeplex, weights), reaches) in
        equilibrium.strategies().zip(equilibrium.reaches(control)?)
    {
        let mut by_parent = Vec::from_iter(0..treeplex.sets.len());
        by_parent.sort_by_key(|&set| treeplex.sets[set].parent());
        let first_after =
            |sequence| by_parent.partition_point(|&set| treeplex.sets[set].parent() < sequence);
        let children = |sequence| &by_parent[first_after(sequence)..first_after(sequence + 1)];
        let after = |sequence: usize, reader: &_, seen: &str| {
            let words: usize =
                children(sequence).iter().map(|&set| treeplex.news_length(set)).sum();
            equilibrium.memory.foresee(words * BYTES_A_WORD)?;
            Ok::<_, Error>(tell(treeplex, children(sequence), reader, seen))
        };
        let mut stack = after(0, &Reader::new(&start, treeplex.seat), "")?;
        while let Some(Told { set, reader, seen, options }) = stack.pop() {
            control.report(Stage::Tabulating, done, total);
            control.check_cancelled()?;
            done += 1;
            let sequences = treeplex.sets[set].options();
            for (option, &weight) in options.into_iter().zip(&weights[sequences.clone()]) {
                let chance = weight as f64 / WHOLE as f64;
                let seen = if seen.is_empty() { "nothing yet" } else { &seen }.to_owned();
                rows(&[
                    treeplex.seat.to_string(),
                    seen,
                    option,
                    format!("{chance:.6}"),
                    how_often(chance),
                    format!("{:.6}", reaches[set]),
                ])?;
            }
            for sequence in sequences.rev() {
                stack.extend(after(sequence, &reader, &seen)?);
            }
        }
    }
    Ok(())
}

/// The sets that follow one sequence, the last first. Each tells its events, and only those details
/// that it needs to differ from the others.
fn tell<'m>(
    treeplex: &Treeplex,
    sets: &[usize],
    reader: &Reader<'m>,
    before: &str,
) -> Vec<Told<'m>> {
    let mut sets = sets.to_vec();
    sets.sort_by_cached_key(|&set| treeplex.news(set));
    let read = |&set: &usize| {
        let mut reader = reader.clone();
        (reader.read(&treeplex.news(set)), reader)
    };
    let (sights, readers): (Vec<Vec<Sight>>, Vec<_>) = sets.iter().map(read).unzip();
    let is_event = |sight: &&Sight| matches!(sight, Sight::Event(_));
    let mut texts: Vec<String> =
        sights.iter().map(|all| in_words(all.iter().filter(is_event))).collect();
    for alike in duplicates(&texts) {
        let mut common: Set<&Sight> = sights[alike[0]].iter().collect();
        for &place in &alike[1..] {
            common = sights[place].iter().filter(|it| common.contains(it)).collect();
        }
        for place in alike {
            texts[place] =
                in_words(sights[place].iter().filter(|it| is_event(it) || !common.contains(it)));
        }
    }
    // These differ only in the order of their details.
    for place in duplicates(&texts).into_iter().flatten() {
        texts[place] = in_words(sights[place].iter());
    }
    let told = |(place, (reader, text)): (usize, (Reader<'m>, String))| {
        let (set, sights) = (sets[place], &sights[place]);
        let offered = &sights[sights.len() - treeplex.sets[set].options().len()..];
        let separator = if before.is_empty() || text.is_empty() { "" } else { ", " };
        let options = offered.iter().map(|it| it.text().to_owned()).collect();
        Told { set, reader, seen: format!("{before}{separator}{text}"), options }
    };
    readers.into_iter().zip(texts).enumerate().map(told).rev().collect()
}

fn in_words<'s>(sights: impl Iterator<Item = &'s Sight>) -> String {
    let words = |sight: &Sight| match sight {
        Sight::Option(option) => format!("offered {option}"),
        Sight::Event(text) | Sight::Detail(text) => text.clone(),
    };
    Vec::from_iter(sights.map(words)).join(", ")
}

/// The places of each text that is there more than once.
fn duplicates(texts: &[String]) -> Vec<Vec<usize>> {
    let mut places = Map::<&str, Vec<usize>>::default();
    texts.iter().enumerate().for_each(|(place, text)| places.entry(text).or_default().push(place));
    places.into_values().filter(|places| places.len() > 1).collect()
}
