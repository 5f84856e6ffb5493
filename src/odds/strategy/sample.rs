//! Games played from a seed, with best play solved beforehand.

use crate::error::Result;
use crate::odds::model::Model;
use crate::odds::model::cursor::BestPlay;
use crate::odds::options::Options;
use crate::odds::query::Query;
use crate::odds::solve::equilibrium::Equilibrium;
use crate::odds::solve::general;
use crate::odds::solve::simulate::{Players, Seeded, Solved};
use crate::random::Random;
use crate::rules::Game;
use crate::story::Story;
use crate::wording::{Term, message};

/// What the players need to know before a game begins.
pub(super) enum Preparation {
    Nothing,
    InTheOpen(Box<Model>),
    WithSecrets(Box<Equilibrium>),
}

impl Preparation {
    pub(super) fn new(query: &Query<'_>, options: &Options) -> Result<Self> {
        if !query.game.has_choices() || !query.styles.need_solving() {
            return Ok(Self::Nothing);
        } else if query.needs_histories() {
            return Ok(Self::WithSecrets(Box::new(Equilibrium::new(query, options)?)));
        }
        let model = Model::new(query, || note_large_game(query))?;
        general::solve(&model, options.precision)?;
        Ok(Self::InTheOpen(Box::new(model)))
    }

    /// Lends `play` the players, at the start of a game.
    pub(super) fn seat<T>(
        &self,
        query: &Query<'_>,
        play: impl FnOnce(Players<'_>) -> T,
    ) -> Result<T> {
        let best_play;
        let solved = match self {
            Self::Nothing => None,
            Self::WithSecrets(equilibrium) => Some(Solved::WithSecrets(equilibrium)),
            Self::InTheOpen(model) => {
                best_play = BestPlay::new(model, query);
                Some(Solved::InTheOpen(&best_play))
            }
        };
        Players::new(query, solved).map(play)
    }
}

/// Plays one game from the start by the seed, with the choices that the options ask for.
pub(crate) fn sample(game: &Game, options: &Options, seed: u64) -> Result<Story> {
    let query = Query::new(game, options)?;
    Preparation::new(&query, options)?.seat(&query, |players| {
        query.narrate(&mut Seeded::new(Vec::new(), players, Random::new(seed)))
    })
}

fn note_large_game(query: &Query<'_>) {
    let advice = message![Term::Play.with(["search"]), " needs no solving"];
    query
        .control
        .note(message!["this game is large, and best play may take long to find; ", advice]);
}
