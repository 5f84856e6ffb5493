//! The machine's numbers in the author's words.

use super::fork::Branch;
use super::state::Machine;
use crate::rules::code::deck::{Kinds, Origin, Source};
use crate::rules::code::{Cells, ForkKind, Items, Layout, Offers};
use crate::rules::program::types::Sort;
use crate::source::Span;
use crate::text::listed;

/// More cards of one kind than this are written as a product, as in `500*Coin`.
const MOST_SPELLED: usize = 20;

/// A variable, or a cell of an array, with a new value.
#[derive(Clone, Debug)]
pub(crate) struct Change {
    /// Whose it is, unless it is the table's.
    pub(crate) seat: Option<u32>,
    pub(crate) name: String,
    pub(crate) value: String,
    pub(crate) is_secret: bool,
}

impl Machine<'_> {
    pub(super) fn show(&self, value: i64, sort: Sort) -> String {
        self.code.words.show(value, sort)
    }

    pub(super) fn show_cells(&self, list: Items, sort: Sort) -> String {
        let item = |offset| self.show(self.memory.item(list, offset), sort);
        match self.memory.len_of(list) as u64 {
            0 => "no cells".to_owned(),
            len if sort == Sort::Number && !list.stored => {
                format!("cells {}..{}", item(0), item(len - 1))
            }
            len => format!("cells {}", listed((0..len).map(item), "and")),
        }
    }

    /// What the player does at this fork, as in "seat 2 *draws* Red".
    pub(crate) fn verb(&self) -> &'static str {
        match self.site().kind {
            ForkKind::Even(_) | ForkKind::Total(_) | ForkKind::Die(_) => "roll",
            ForkKind::Pool { source: Source::Die(_), .. } => "roll",
            ForkKind::Deck(_) | ForkKind::Pool { .. } => "draw",
            ForkKind::Chance { .. } => "get",
            ForkKind::Choice { .. } => "choose",
        }
    }

    /// The script entries that pick the branch: one, or for a choice one for each of its values.
    pub(crate) fn entries(&self, branch: u64) -> Vec<String> {
        let site = self.site();
        let entry = |(part, &sort): (usize, &Sort)| match site.kind {
            ForkKind::Choice { offers: Offers::Labels(ref labels), .. } => {
                let label = labels[self.outcome(branch, part) as usize];
                self.code.option_labels[label as usize].to_string()
            }
            _ => self.show(self.outcome(branch, part), sort),
        };
        match self.cards_of(branch) {
            Some(counts) => self.spell(&Branch::Cards(counts)),
            None => site.sorts.iter().enumerate().map(entry).collect(),
        }
    }

    /// The same for a branch in either form.
    pub(crate) fn spell(&self, branch: &Branch) -> Vec<String> {
        match branch {
            Branch::Number(number) => self.entries(*number),
            Branch::Cards(counts) => {
                Vec::from_iter(self.card_kinds().map(|it| self.show_cards(it, counts)))
            }
        }
    }

    /// The kinds, if each branch of the fork is several cards.
    pub(super) fn card_kinds(&self) -> Option<&Kinds> {
        match self.site().kind {
            ForkKind::Pool { into, .. } => Some(&self.code.decks[into as usize].kinds),
            ForkKind::Choice { offers: Offers::Parts(deck), .. } => Some(&self.deck(deck).kinds),
            _ => None,
        }
    }

    /// At such a fork, the name of each kind.
    pub(crate) fn card_names(&self) -> Option<Vec<String>> {
        self.card_kinds()
            .map(|kinds| kinds.faces.iter().map(|&it| self.show(it, kinds.sort)).collect())
    }

    /// At such a fork, how many of each kind the branch has.
    pub(crate) fn cards_of(&self, branch: u64) -> Option<Vec<i64>> {
        match self.site().kind {
            ForkKind::Pool { .. } => Some(self.pool().nth(branch)),
            ForkKind::Choice { offers: Offers::Parts(deck), .. } => {
                Some(self.part(deck, self.outcome(branch, 0)))
            }
            _ => None,
        }
    }

    /// `1+1+4`. No cards are `none`, or where a card has that name a lone `+`.
    pub(super) fn show_cards(&self, kinds: &Kinds, counts: &[i64]) -> String {
        let mut cards = Vec::new();
        for (&face, &count) in kinds.faces.iter().zip(counts).filter(|&(_, &count)| count > 0) {
            let name = self.show(face, kinds.sort);
            match usize::try_from(count) {
                Ok(count @ ..=MOST_SPELLED) => cards.extend(std::iter::repeat_n(name, count)),
                _ => cards.push(format!("{count}*{name}")),
            }
        }
        let is_taken = || kinds.faces.iter().any(|&face| self.show(face, kinds.sort) == "none");
        match &cards[..] {
            [] => if is_taken() { "+" } else { "none" }.to_owned(),
            cards => cards.join("+"),
        }
    }

    /// The lowest and highest outcome, if the branches are just the numbers between them.
    pub(crate) fn number_range(&self) -> Option<(i64, i64)> {
        let site = self.site();
        let counts_up =
            matches!(site.kind, ForkKind::Even(Items { stored: false, .. }) | ForkKind::Total(_));
        (counts_up && site.sorts == [Sort::Number])
            .then(|| (self.outcome(0, 0), self.outcome(self.branches() - 1, 0)))
    }

    /// The position's cells, to pass to [`Self::changes_since`].
    pub(crate) fn cells(&self) -> &[i64] {
        &self.memory.0[self.changing_cells()]
    }

    pub(crate) fn changes_since(&self, before: &[i64]) -> impl Iterator<Item = Change> {
        let layout = &self.code.layout;
        let variables = layout.variables.iter().flat_map(move |variable| {
            self.addresses(variable).filter_map(move |(seat, offset, address)| {
                let value = self.memory.0[address];
                (value != before[address - layout.table.start]).then(|| Change {
                    seat,
                    name: self.cell_name(variable, offset),
                    value: self.show(value, variable.sort),
                    is_secret: variable.is_secret,
                })
            })
        });
        variables.chain(self.changed_hands(before))
    }

    /// Each deck that started empty and has changed. The others show in the cards that are drawn.
    fn changed_hands(&self, before: &[i64]) -> impl Iterator<Item = Change> {
        let layout = &self.code.layout;
        let hands =
            self.code.decks.iter().filter(|deck| matches!(deck.origin, Origin::Empty { .. }));
        hands.flat_map(move |deck| {
            (0..if deck.is_per_player() { self.ring.size } else { 1 }).filter_map(move |player| {
                let (first, len) =
                    (deck.base + player as usize * layout.stride, deck.cells().len());
                let counts = &self.memory.0[first..][..len];
                (counts != &before[first - layout.table.start..][..len]).then(|| Change {
                    seat: deck.is_per_player().then_some(player),
                    name: deck.name.to_string(),
                    value: self.show_cards(&deck.kinds, counts),
                    is_secret: deck.is_secret,
                })
            })
        })
    }

    /// The name of each value in a position, as the current player sees it.
    pub(crate) fn position_headings(&self) -> Vec<String> {
        let owner = |player: Option<u32>| match player {
            None => String::new(),
            Some(0) => "me.".to_owned(),
            Some(1) => "next.".to_owned(),
            Some(distance) => format!("next{distance}."),
        };
        let name = |(player, cells, offset)| owner(player) + &self.cell_name(cells, offset);
        let mut headings: Vec<String> = self.position_cells().map(name).collect();
        if self.styles_differ() {
            headings.extend(
                (0..self.code.layout.players as u32).map(|player| owner(Some(player)) + "plays"),
            );
        }
        headings
    }

    /// The values under [`Self::position_headings`], which are blank for players who have left.
    pub(crate) fn position_values(&self) -> Vec<String> {
        let layout = &self.code.layout;
        let value =
            |(player, cells, offset): (Option<u32>, &Cells, usize)| match player.unwrap_or(0) {
                player if player >= self.ring.size => String::new(),
                player => self.show(
                    self.memory.0[cells.base + player as usize * layout.stride + offset],
                    cells.sort,
                ),
            };
        let mut values: Vec<String> = self.position_cells().map(value).collect();
        if self.styles_differ() {
            let style =
                |player| (player < self.ring.size).then(|| self.style_of(player).to_string());
            values
                .extend((0..layout.players as u32).map(|player| style(player).unwrap_or_default()));
        }
        values
    }

    /// The owner, declaration and offset of each cell, in the order in which they are packed.
    fn position_cells(&self) -> impl Iterator<Item = (Option<u32>, &Cells, usize)> {
        let Layout { decks, variables, players, .. } = &self.code.layout;
        [None].into_iter().chain((0..*players as u32).map(Some)).flat_map(move |player| {
            let owned = decks
                .iter()
                .chain(variables)
                .filter(move |cells| cells.per_player == player.is_some());
            owned.flat_map(move |cells| (0..cells.len).map(move |offset| (player, cells, offset)))
        })
    }

    /// The owner, offset and address of each cell.
    fn addresses(&self, cells: &Cells) -> impl Iterator<Item = (Option<u32>, usize, usize)> {
        let stride = self.code.layout.stride;
        (0..if cells.per_player { self.ring.size } else { 1 }).flat_map(move |player| {
            let (owner, first) = (cells.per_player.then_some(player), player as usize * stride);
            (0..cells.len).map(move |offset| (owner, offset, cells.base + first + offset))
        })
    }

    pub(super) fn cell_name(&self, cells: &Cells, offset: usize) -> String {
        self.code.cell_name(cells, offset, &self.memory.0)
    }

    pub(crate) fn team_name(&self, player: u32) -> Option<String> {
        let layout = &self.code.layout;
        Some(self.show(self.team(player)?, layout.variables[layout.team?].sort))
    }

    /// How many variables and decks there are. The next two methods take a number below that.
    pub(crate) fn declarations(&self) -> usize {
        self.code.layout.variables.len() + self.code.layout.decks.len()
    }

    pub(crate) fn declaration(&self, number: usize) -> (&str, Span) {
        let cells = self.declared(number);
        (&cells.name, cells.span)
    }

    /// Of all the declaration's cells, the value that is furthest from zero.
    pub(crate) fn extreme(&self, number: usize) -> i64 {
        let values = self.addresses(self.declared(number)).map(|(.., at)| self.memory.0[at]);
        values.max_by_key(|value| value.unsigned_abs()).unwrap_or(0)
    }

    fn declared(&self, number: usize) -> &Cells {
        let Layout { variables, decks, .. } = &self.code.layout;
        variables.get(number).unwrap_or_else(|| &decks[number - variables.len()])
    }
}
