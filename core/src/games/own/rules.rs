//! The two kinds of user's rule: a function of one heap, and a function of a whole position.

use std::sync::Arc;

use super::distinct::DistinctOptions;
use crate::error::{Result, error};
use crate::model::call::{Call, Play};
use crate::model::listing::{Flow, Visit, VisitMove, completed, sort_descending, stop_if};
use crate::model::page::{Pages, one_by_one};
use crate::model::rule::{Ending, Facts, Rule, Theory};
use crate::search::sum;
use crate::words;

/// Each page of a position rule's moves is this many times the last, up to the most.
const PAGE_GROWTH: usize = 16;
const MOST_PAGE_GROWTH: usize = 1 << 20;

/// A user's function, which is a callback or a text.
pub(crate) trait Lister: Send + Sync {
    /// Puts the options of a state in `pages`. Those of a heap have their parts largest first.
    fn list(&self, state: &[u64], call: &Call, pages: Pages) -> Flow;

    /// Passes each option to `visit`, at once.
    fn list_each(&self, state: &[u64], call: &Call, visit: &mut Visit) -> Flow {
        one_by_one(visit, |pages| self.list(state, call, pages))
    }

    fn stored_bytes(&self) -> u64 {
        0
    }
}

/// The game of a function of one heap, or of a whole position.
pub(crate) fn rule(lister: Arc<dyn Lister>, is_of_heap: bool, draws: bool) -> Box<dyn Rule> {
    let ending = if draws {
        Ending::LastMoveOrDraw
    } else {
        Ending::LastMove
    };
    match is_of_heap {
        true => Box::new(OwnHeapRule(lister, ending)),
        false => Box::new(OwnPositionRule(lister, ending)),
    }
}

/// Whether a listing of `state` meets `wanted`.
fn yields(state: &[u64], wanted: &[u64], list: impl FnOnce(&mut Visit) -> Flow) -> Result<bool> {
    let mut count = 0_u64;
    let flow = list(&mut |option| {
        count += 1;
        stop_if(option == wanted)
    });
    completed(flow).map(|whole| !whole).map_err(|error| {
        let state = words::position(state);
        error.reached(format_args!(
            "the rule for {state} had yielded {count} options"
        ))
    })
}

struct OwnHeapRule(Arc<dyn Lister>, Ending);

impl OwnHeapRule {
    /// Lists the options in the rule's order, each with its parts largest first.
    fn unordered_options(&self, heap: u64, call: &Call, visit: &mut Visit) -> Flow {
        self.0.list_each(&[heap], call, visit)
    }

    /// Lists the options in the usual order, once each.
    fn options(&self, heap: u64, call: &Call, visit: &mut Visit) -> Flow {
        let mut options = DistinctOptions::default();
        let keep = &mut |parts: &[u64]| Ok(options.add(parts, &call.meter)?);
        completed(self.unordered_options(heap, call, keep))
            .map_err(|error| options.stopped(&[heap], error))?;
        options.sort();
        options.from(0).try_for_each(visit)
    }
}

impl Theory for OwnHeapRule {
    fn describe(&self) -> String {
        "replace one heap by an option that the rule lists".into()
    }

    fn stored_bytes(&self) -> u64 {
        self.0.stored_bytes()
    }
}

impl Rule for OwnHeapRule {
    fn facts(&self, _: Play) -> Facts {
        Facts {
            ending: self.1,
            is_sum: self.1 == Ending::LastMove,
            order_may_vary: true,
            ..Facts::default()
        }
    }

    fn validate(&self, position: &[u64]) -> Result<()> {
        match position.len() {
            count if count == 1 || self.1 == Ending::LastMove => Ok(()),
            count => Err(error!(
                InvalidPosition,
                "a game with scores or draws has no Grundy values to add, so a position is one heap, not {count}"
            )),
        }
    }

    fn moves(&self, position: &[u64], call: &Call, visit: &mut VisitMove) -> Flow {
        let options = |heap, visit: &mut Visit| self.options(heap, call, visit);
        sum::moves(position, options, call, visit)
    }

    fn is_move(&self, position: &[u64], next: &[u64], call: &Call) -> Result<bool> {
        for replacement in sum::replacements(position, next, call) {
            let (heap, parts) = replacement?;
            let list = |visit: &mut Visit| self.unordered_options(heap, call, visit);
            if yields(&[heap], &parts, list)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Every heap stays, since even heap 0 may have moves.
    fn simplify(&self, position: &mut Vec<u64>, _: &Call) -> Result<()> {
        sort_descending(position);
        Ok(())
    }

    fn next_states(&self, state: &[u64], call: &Call, pages: Pages) -> Flow {
        let options = |heap, visit: &mut Visit| self.unordered_options(heap, call, visit);
        match *state {
            [_] => self.0.list(state, call, pages),
            _ => sum::next_states(self, state, options, call, pages),
        }
    }
}

struct OwnPositionRule(Arc<dyn Lister>, Ending);

impl Theory for OwnPositionRule {
    fn describe(&self) -> String {
        "go to a position that the rule lists".into()
    }

    fn stored_bytes(&self) -> u64 {
        self.0.stored_bytes()
    }
}

impl Rule for OwnPositionRule {
    fn facts(&self, _: Play) -> Facts {
        Facts {
            ending: self.1,
            order_may_vary: true,
            ..Facts::default()
        }
    }

    /// The visitor may search, and the rule must not run inside itself. So the options are
    /// fetched in growing pages, and visited between the calls.
    fn moves(&self, position: &[u64], call: &Call, visit: &mut VisitMove) -> Flow {
        let (mut options, mut page_size) = (DistinctOptions::default(), 1);
        loop {
            let visited = options.count();
            let listing = self.0.list_each(position, call, &mut |next| {
                options.add(next, &call.meter)?;
                stop_if(options.count() - visited == page_size)
            });
            let is_last = completed(listing).map_err(|error| options.stopped(position, error))?;
            options
                .from(visited)
                .try_for_each(|next| visit(0, position, next))?;
            if is_last {
                return Ok(());
            }
            page_size = page_size
                .saturating_mul(PAGE_GROWTH)
                .min(page_size + MOST_PAGE_GROWTH);
        }
    }

    fn is_move(&self, position: &[u64], next: &[u64], call: &Call) -> Result<bool> {
        yields(position, next, |visit| {
            self.0.list_each(position, call, visit)
        })
    }

    fn next_states(&self, state: &[u64], call: &Call, pages: Pages) -> Flow {
        self.0.list(state, call, pages)
    }
}
