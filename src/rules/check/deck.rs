//! Dice and decks: their declarations, and the functions that work on them.

use super::checker::{Checker, take_number};
use super::effect::{Context, Effect};
use super::error::{CheckError, bad_call};
use super::scope::{BUILT_IN_VALUES, DeckSymbol, Symbol};
use super::warning::OnlyKinds;
use crate::error::{Cause, Result};
use crate::rules::program::types::{Bound, Sort, Type};
use crate::rules::program::{
    BagDefinition, Contents, Criterion, Definition, List, ListKind, Node, NodeKind, Statement,
    Supply,
};
use crate::rules::syntax::ast::{BagEntry, Expr, ExprKind, Name};
use crate::source::Span;

impl<'a> Checker<'a> {
    pub(super) fn declare_die(&mut self, name: Name<'a>, entries: &[BagEntry<'a>]) -> Result<()> {
        let (die, list) = (self.bag(name, entries)?, take_number(&mut self.lists));
        let (number, face) = (take_number(&mut self.dice), Type::Known(die.sort));
        self.scope.declare(name, Symbol::Die { number, list, face })?;
        self.program.definitions.push(Definition::Die(die));
        Ok(())
    }

    pub(super) fn declare_deck(&mut self, name: Name<'a>, deck: BagDefinition) -> Result<()> {
        let card = Type::Known(deck.sort);
        let symbol = DeckSymbol {
            number: take_number(&mut self.decks),
            list: take_number(&mut self.lists),
            ty: self.program.types.deck_of(card),
            card,
            per_player: deck.per_player,
            starts_empty: matches!(deck.contents, Contents::Empty(_)),
        };
        self.scope.declare(name, Symbol::Deck(symbol))?;
        self.program.definitions.push(Definition::Deck(deck));
        Ok(())
    }

    pub(super) fn empty_bag(
        &mut self,
        name: Name<'a>,
        kinds: &Expr<'a>,
        per_player: bool,
    ) -> Result<BagDefinition> {
        let kinds = self.restricted(Context::Constant, |checker| checker.list(kinds))?;
        let Type::Known(sort) = self.program.types.resolve(kinds.item) else {
            return Err(CheckError::EmptyBag(name.text.to_owned()).at(kinds.span));
        };
        let (name, span, contents) = (name.text.to_owned(), name.span, Contents::Empty(kinds));
        Ok(BagDefinition { name, span, sort, contents, per_player, is_secret: false })
    }

    pub(super) fn bag(
        &mut self,
        name: Name<'a>,
        entries: &[BagEntry<'a>],
    ) -> Result<BagDefinition> {
        let (mut sort, mut checked) = (None, Vec::new());
        for BagEntry { faces, weight } in entries {
            let span = faces.span;
            let lone = |value: i64, item: Type| {
                let face = Node::leaf(NodeKind::Literal(value), item, span);
                List { kind: ListKind::Items(vec![face]), item, span }
            };
            let faces = match *faces.kind {
                ExprKind::Name(name) => lone(self.face(name)?, Type::FACE),
                ExprKind::Number(number) => lone(number, Type::NUMBER),
                ExprKind::Range(..) => self.restricted(Context::Constant, |it| it.list(faces))?,
                _ => return Err(CheckError::Expected("a name, a number or a range").at(span)),
            };
            let found = if faces.item == Type::FACE { Sort::Face } else { Sort::Number };
            if *sort.get_or_insert(found) != found {
                return Err(CheckError::Expected("all names or all numbers").at(span));
            }
            let weight = match weight {
                Some(weight) => self.constant(weight, Type::NUMBER)?,
                None => Node::leaf(NodeKind::Literal(1), Type::NUMBER, span),
            };
            self.grow(size_of::<(List, Node)>() + 2 * NodeKind::Me.bytes())?;
            checked.push((faces, weight));
        }
        let (name, span) = (name.text.to_owned(), name.span);
        let sort = sort.ok_or_else(|| CheckError::EmptyBag(name.clone()).at(span))?;
        Ok(BagDefinition {
            name,
            span,
            sort,
            contents: Contents::Listed(checked),
            per_player: false,
            is_secret: false,
        })
    }

    /// A name is the same face on every die and in every deck.
    fn face(&mut self, name: Name<'a>) -> Result<i64> {
        if let Some(Symbol::Face(face)) = self.scope.get(name.text) {
            return Ok(face);
        }
        let face = self.program.words.faces.len() as i64;
        self.scope.declare(name, Symbol::Face(face))?;
        self.program.words.faces.push(name.text.to_owned());
        Ok(face)
    }

    /// An expression that gives a deck, and the type of its cards.
    pub(super) fn deck(&mut self, expr: &Expr<'a>) -> Result<(Node, Type)> {
        if let ExprKind::Name(name) = *expr.kind
            && !BUILT_IN_VALUES.contains(&name.text)
            && let symbol = self.lookup(name)?
            && !matches!(symbol, Symbol::Deck(_) | Symbol::Local(_))
        {
            return Err(symbol.misused(name, "a deck"));
        } else if let ExprKind::Dice { count, sides } = *expr.kind {
            let usage =
                format!("`roll(1..{sides}, {count})` for the dice themselves, not their total");
            return Err(
                CheckError::BadCall { name: format!("{count}d{sides}"), usage }.at(expr.span)
            );
        }
        let card = self.program.types.open(Bound::Single);
        let ty = self.program.types.deck_of(card);
        Ok((self.typed(expr, ty)?, self.program.types.resolve(card)))
    }

    /// The same, for a deck whose cards the code at `span` changes.
    pub(super) fn changed_deck(&mut self, expr: &Expr<'a>, span: Span) -> Result<(Node, Type)> {
        let (deck, card) = self.deck(expr)?;
        self.record_change(&deck, span).map(|()| (deck, card))
    }

    pub(super) fn record_change(&mut self, deck: &Node, span: Span) -> Result<()> {
        match &*deck.kind {
            NodeKind::Read(place) => self.record_assignment(place, span),
            // Nothing else can see these cards.
            NodeKind::Several(..) | NodeKind::Take(..) => Ok(()),
            _ => Err(CheckError::ChangedCopy.at(deck.span)),
        }
    }

    /// `roll`, `draw`, `size`, `put`, `take` and `refill`.
    pub(super) fn call_on_bag(
        &mut self,
        name: Name<'a>,
        arguments: &[Expr<'a>],
        span: Span,
    ) -> Result<(NodeKind, Type)> {
        if matches!(name.text, "roll" | "draw") {
            self.record_effect(Effect::Rolls, span)?;
        }
        let statement = |statement| (NodeKind::Statement(statement), Type::Nothing);
        let (supply, card, count) = match (name.text, arguments) {
            ("roll", [source, count @ ..]) if count.len() <= 1 => {
                let (supply, face) = self.faces_to_roll(source)?;
                (supply, face, count.first())
            }
            ("draw", [deck, count @ ..]) if count.len() <= 1 => {
                let (deck, card) = self.changed_deck(deck, span)?;
                (Supply::Deck(deck), card, count.first())
            }
            ("size", [deck, card @ ..]) if card.len() <= 1 && !self.is_plain_list(deck) => {
                let (deck, ty) = self.deck(deck)?;
                let card = self.optional(card.first(), ty)?;
                card.iter().for_each(|card| self.note_looked_up(card));
                return Ok((NodeKind::Size(deck, card), Type::NUMBER));
            }
            ("put", [deck, cards]) => {
                let (deck, card) = self.changed_deck(deck, span)?;
                return Ok(statement(Statement::Put(deck, self.card_or_deck(cards, card)?)));
            }
            ("take", [deck, cards @ ..]) if cards.len() <= 1 => {
                let (deck, card) = self.changed_deck(deck, span)?;
                let is_a_count = |it: &Expr<'_>| matches!(*it.kind, ExprKind::Number(_));
                if card == Type::FACE && cards.iter().any(is_a_count) {
                    return Err(bad_call(name));
                }
                let cards = cards.first().map(|it| self.card_or_deck(it, card)).transpose()?;
                let ty = cards.as_ref().unwrap_or(&deck).ty;
                return Ok((NodeKind::Take(deck, cards), ty));
            }
            ("refill", [deck]) => {
                return Ok(statement(Statement::Refill(self.changed_deck(deck, span)?.0)));
            }
            _ => return Err(bad_call(name)),
        };
        Ok(match (supply, self.optional(count, Type::NUMBER)?) {
            (supply, Some(count)) => {
                (NodeKind::Several(supply, count), self.program.types.deck_of(card))
            }
            (Supply::Die(die), None) => (NodeKind::RollDie(die), card),
            (Supply::List(list), None) => (NodeKind::RollList(list), card),
            (Supply::Deck(deck), None) => (NodeKind::Draw(deck), card),
        })
    }

    /// A list that is no name, and so cannot be a deck.
    fn is_plain_list(&self, expr: &Expr<'a>) -> bool {
        self.is_list(expr) && !matches!(*expr.kind, ExprKind::Name(_))
    }

    /// A loop over a deck's kinds is likely to be meant, if a kind is then looked up.
    pub(super) fn note_looked_up(&mut self, card: &Node) {
        card.as_local().and_then(|local| self.bare_kinds.remove(&local));
    }

    fn faces_to_roll(&mut self, source: &Expr<'a>) -> Result<(Supply, Type)> {
        match *source.kind {
            ExprKind::Name(name)
                if let Some(Symbol::Die { number, face, .. }) = self.scope.get(name.text) =>
            {
                Ok((Supply::Die(number), face))
            }
            ExprKind::Dice { .. } | ExprKind::Number(_) => {
                Err(bad_call(Name { text: "roll", span: source.span }))
            }
            _ => {
                let list = self.list(source)?;
                if self.names_a_deck(source) || self.is_kinds_of_hand(source, &list) {
                    self.warn(OnlyKinds.at(source.span));
                }
                let item = list.item;
                Ok((Supply::List(list), item))
            }
        }
    }

    fn card_or_deck(&mut self, expr: &Expr<'a>, card: Type) -> Result<Node> {
        if self.is_plain_list(expr) {
            const WANTED: &str = "a card or a deck: for a list, write `for card in list { ... }`";
            return Err(CheckError::Expected(WANTED).at(expr.span));
        }
        let card = self.program.types.variable_for(card);
        let either = self.program.types.open(Bound::CardOrDeck(card));
        self.typed(expr, either)
    }

    /// `cards`, `top` and `bottom`.
    pub(super) fn list_of_cards(
        &mut self,
        name: Name<'a>,
        arguments: &[Expr<'a>],
    ) -> Result<(ListKind, Type)> {
        match (name.text, arguments) {
            ("cards", [deck]) => self.deck(deck).map(|(deck, card)| (ListKind::Cards(deck), card)),
            ("top" | "bottom", [written, count]) if !self.is_plain_list(written) => {
                let (deck, card) = self.deck(written)?;
                self.unify(Type::NUMBER, card, written.span)?;
                let figure = self.typed(count, Type::NUMBER)?;
                let end = Criterion { highest: name.text == "top", figure };
                Ok((ListKind::Extremes(deck, end), Type::NUMBER))
            }
            _ => Err(bad_call(name)),
        }
    }
}
