//! The three forms of `choose`.

use crate::collections::Map;
use crate::error::{Cause, Result};
use crate::rules::check::checker::{BYTES_A_NAME, Checker, Wanted};
use crate::rules::check::effect::Context;
use crate::rules::check::error::CheckError;
use crate::rules::check::scope::ChoiceScope;
use crate::rules::program::types::Type;
use crate::rules::program::{Choice, ChoiceSite, Clause, Node, Offer, Options};
use crate::rules::syntax::ast::{ClauseSyntax, Expr, OfferSyntax, OptionsSyntax};
use crate::source::Span;

impl<'a> Checker<'a> {
    /// The choice, and its type: whether play can get past it.
    pub(in crate::rules::check) fn choice(
        &mut self,
        chooser: Node,
        options: &OptionsSyntax<'a>,
        is_secret: bool,
        span: Span,
    ) -> Result<(Choice, Type)> {
        let (mut ty, mut labels) = (Type::Nothing, Map::default());
        let options = match options {
            OptionsSyntax::Labelled(offers) => {
                let option = self.add_local("option", Type::NUMBER)?;
                for (number, OfferSyntax { label, .. }) in offers.iter().enumerate() {
                    if labels.insert(label.text, (number, option)).is_some() {
                        return Err(CheckError::ListedTwice(label.text.to_owned()).at(label.span));
                    }
                }
                ty = Type::Never;
                let offers = offers.iter().map(|offer| self.offer(offer, &mut ty));
                Options::Labelled(option, offers.collect::<Result<_>>()?)
            }
            OptionsSyntax::Values(clauses) => Options::Values(self.candidates(clauses)?),
            OptionsSyntax::Parts { part, deck, condition } => {
                let (deck, _) = self.changed_deck(deck, span)?;
                let part = self.declare_local(*part, deck.ty, &[])?;
                Options::Parts { part, deck, condition: self.offered_if(condition.as_ref())? }
            }
        };
        if self.has_strategies {
            let locals = self.scope.locals().clone();
            self.grow((locals.len() + labels.len()) * BYTES_A_NAME)?;
            self.choice_scopes.push(ChoiceScope { locals, labels });
        }
        self.program.words.has_secrets |= is_secret;
        self.program.choices.push(ChoiceSite::default());
        Ok((Choice { chooser, is_secret, options, site: self.program.choices.len() - 1 }, ty))
    }

    fn offered_if(&mut self, condition: Option<&Expr<'a>>) -> Result<Option<Node>> {
        self.restricted(Context::Offer, |checker| checker.optional(condition, Type::TRUTH))
    }

    fn offer(&mut self, offer: &OfferSyntax<'a>, ty: &mut Type) -> Result<Offer> {
        Ok(Offer {
            label: offer.label.text.into(),
            condition: self.offered_if(offer.condition.as_ref())?,
            body: self.branch(&offer.body, Wanted::Effect, ty)?,
        })
    }

    /// The first list is worked out once, before any option is, so only it may roll.
    fn candidates(&mut self, clauses: &[ClauseSyntax<'a>]) -> Result<Vec<Clause>> {
        let mut checked = self.clauses(&clauses[..1])?;
        for clause in clauses[1..].chunks(1) {
            checked.extend(self.restricted(Context::Offer, |checker| checker.clauses(clause))?);
        }
        Ok(checked)
    }
}
