//! The hand-written source that the catalogue's formulas call.

use crate::lang::emit::snippets::Kind::{Natural, Naturals, Truth};
use crate::lang::emit::snippets::{Snippets, files};

pub(super) static SNIPPETS: Snippets = Snippets {
    files: files!("games"),
    functions: &[
        ("count_factors", &[Natural], Natural),
        ("below_phi", &[Natural, Natural], Truth),
        ("over_phi", &[Natural], Natural),
        ("euclid_value", &[Natural, Natural], Natural),
        ("joined_heaps", &[Natural, Natural], Natural),
        ("primes_up_to", &[Natural], Naturals),
        ("powers_up_to", &[Natural, Natural], Naturals),
    ],
};
