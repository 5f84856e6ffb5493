//! Finds a position by the values of its variables, as the strategy's table spells them.

use hashbrown::HashTable;

use super::table::PositionColumns;
use crate::collections::{Map, hash_of};
use crate::error::{Cause, Result};
use crate::odds::graph::positions::PositionId;
use crate::odds::model::Model;
use crate::odds::query::Query;
use crate::text::{closest, did_you_mean, listed};
use crate::wording::Message;

#[derive(Debug, thiserror::Error)]
enum PositionError {
    #[error("a position has no `{name}`")]
    Unknown { name: String, hint: String },
    #[error("`{0}` is given twice")]
    Twice(String),
    #[error("the position has no value for {0}")]
    Missing(String),
    #[error("play never begins a turn in this position")]
    Unreached,
}

impl Cause for PositionError {
    fn hint(&self) -> Option<impl Into<Message>> {
        match self {
            Self::Unknown { hint, .. } => Some(hint.as_str()),
            Self::Twice(_) | Self::Missing(_) => None,
            Self::Unreached => Some("give the values as the player who is to move sees them"),
        }
    }
}

/// Every position, by the hash of its values.
#[derive(Debug)]
pub(crate) struct PositionIndex(HashTable<PositionId>);

impl PositionIndex {
    pub(crate) fn new(model: &Model, query: &Query<'_>) -> Result<Self> {
        let graph = &model.graph;
        // A table is up to half empty, and has a byte of its own for each entry.
        model.memory.foresee(graph.count().saturating_mul(2 * (size_of::<u32>() + 1)))?;
        let (mut columns, mut table) =
            (PositionColumns::new(model, query), HashTable::with_capacity(graph.count()));
        for position in graph.ids().skip(graph.roots) {
            model.control.check_cancelled()?;
            let hash = hash_of(columns.values(position));
            table.insert_unique(hash, position, |&old| {
                hash_of(PositionColumns::new(model, query).values(old))
            });
        }
        Ok(Self(table))
    }

    pub(crate) fn find(
        &self,
        model: &Model,
        query: &Query<'_>,
        given: Vec<(String, String)>,
    ) -> Result<PositionId> {
        let mut columns = PositionColumns::new(model, query);
        let values = in_order_of(&columns.headings(), given).map_err(Cause::into_error)?;
        let found = self.0.find(hash_of(&values), |&position| columns.values(position) == values);
        found.copied().ok_or_else(|| PositionError::Unreached.into_error())
    }
}

fn in_order_of(
    headings: &[String],
    given: Vec<(String, String)>,
) -> Result<Vec<String>, PositionError> {
    let names = || headings.iter().map(String::as_str);
    let quoted = |name: &str| format!("`{name}`");
    let mut values: Map<&str, Option<String>> = names().map(|name| (name, None)).collect();
    for (name, value) in given {
        let Some(slot) = values.get_mut(name.as_str()) else {
            let all = || match listed(names().map(quoted), "and") {
                all if all.is_empty() => "this game has no variables".to_owned(),
                all => format!("it has {all}"),
            };
            let hint = closest(&name, names()).map_or_else(all, did_you_mean);
            return Err(PositionError::Unknown { name, hint });
        };
        if slot.replace(value).is_some() {
            return Err(PositionError::Twice(name));
        }
    }
    let missing = || listed(names().filter(|name| values[name].is_none()).map(quoted), "and");
    let in_order: Option<_> = names().map(|name| values[name].clone()).collect();
    in_order.ok_or_else(|| PositionError::Missing(missing()))
}
