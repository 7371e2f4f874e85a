//! All that the judge needs to know of a task.

use std::sync::Arc;

use super::output::Output;
use super::referee::Referee;
use crate::budget::meter::Monitor;
use crate::games::parameter_winners::ClosedFamily;
use crate::lang::format::{Format, Opening};
use crate::model::call::Play;

#[derive(Clone)]
pub(super) struct Definition {
    pub(super) referee: Referee,
    /// Bound to the referee's parameters and position.
    pub(super) format: Arc<Format>,
    pub(super) output: Arc<Output>,
    pub(super) monitor: Option<Arc<Monitor>>,
}

/// How the judge answers a case. Two of the solvers cost less than a walk over the items of a
/// format, so cases in their usual formats have lanes that skip that walk.
#[derive(Clone, Copy)]
pub(super) enum Lane {
    /// A case is one heap, of the prime game or of another whose Grundy value is n mod 4.
    Prime,
    /// A case is n and then k.
    OneTwoK,
    /// Any other task.
    Items,
}

impl Definition {
    pub(super) fn lane(&self) -> Lane {
        let format = &self.format;
        let starts_with_only_heap = format.heap_count() == Some(1) && format.position[0] == [0];
        if format.opening == Opening::UntilZero
            || !starts_with_only_heap
            || self.output.needs_value()
        {
            return Lane::Items;
        }
        match (&self.referee, format.items.len()) {
            (Referee::Game(game), 1)
                if game.options().play == Play::Normal
                    && game.rule().grundy_modulus() == Some(4) =>
            {
                Lane::Prime
            }
            (Referee::Family(family), 2)
                if format.opening == Opening::Count
                    && family.options.play == Play::Normal
                    && matches!(family.closed_form, Some(ClosedFamily::OneTwoK { .. })) =>
            {
                Lane::OneTwoK
            }
            _ => Lane::Items,
        }
    }
}
