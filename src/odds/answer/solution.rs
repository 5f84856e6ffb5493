//! What any solver finds.

use serde::{Deserialize, Serialize};

use super::length::Length;
use super::record::Record;
use super::spread::Spread;
use crate::odds::figure::{Figure, Method};
use crate::odds::model::columns::Columns;
use crate::wire::wire;

/// What the figures were worked out from.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub(crate) enum Workload {
    Positions(u64),
    /// The positions of one player in a race.
    Race(u64),
    Games {
        count: u64,
        seed: u64,
        playouts: u64,
    },
    Histories {
        count: u64,
        information_sets: u64,
    },
}

wire!(serde Workload);

/// What a report has to say of the choices in a game with secrets.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Secrecy {
    /// How many players have a decision to make.
    pub(crate) deciders: usize,
    /// Whether the script has choices that the strategies found never make.
    pub(crate) is_off_path: bool,
    /// In a simulation, how often a world that fits was only found by starting from the true one.
    pub(crate) true_starts: u64,
}

wire!(struct Secrecy { deciders, is_off_path, true_starts });

/// What every solver gives: figures by column, with players numbered as at the query's origin.
pub(crate) struct Solution {
    pub(crate) method: Method,
    pub(crate) workload: Workload,
    pub(crate) columns: Columns,
    /// For each root, column by column, what is still to come.
    pub(crate) roots: Vec<Vec<Figure>>,
    /// For each of the columns' labels, whether play can reach it.
    pub(crate) reached: Vec<bool>,
    pub(crate) regret: Option<Figure>,
    pub(crate) has_ties: bool,
    pub(crate) fixed_turns: Option<u64>,
    /// Whether there is one side, or two rivals.
    pub(crate) has_one_value: bool,
    pub(crate) secrecy: Secrecy,
    /// At a choice that is due in an equilibrium, each option and the chance that it is taken.
    pub(crate) mix: Vec<(String, f64)>,
    pub(crate) length: Option<Length>,
    /// By label, and then by value.
    pub(crate) records: Vec<Record>,
    pub(crate) spread: Option<Spread>,
}

impl Solution {
    /// With only what every solver gives.
    pub(crate) fn new(
        method: Method,
        workload: Workload,
        columns: Columns,
        roots: Vec<Vec<Figure>>,
        reached: Vec<bool>,
    ) -> Self {
        Self {
            method,
            workload,
            columns,
            roots,
            reached,
            regret: None,
            has_ties: false,
            fixed_turns: None,
            has_one_value: true,
            secrecy: Secrecy::default(),
            mix: Vec::new(),
            length: None,
            records: Vec::new(),
            spread: None,
        }
    }
}
