//! The hand-written source that exports call, whatever their game is.

use crate::lang::emit::snippets::Kind::{Natural, Naturals, Nothing, Signed, SignedList, Truth};
use crate::lang::emit::snippets::{Snippets, files};

pub(super) static READING: Snippets = Snippets {
    files: files!("reading"),
    functions: &[
        ("read_number", &[], Natural),
        ("read_signed", &[], Signed),
        ("skip_number", &[], Nothing),
        ("has_input", &[], Truth),
        ("zeros_follow", &[Natural], Truth),
    ],
};

/// A table or a text passes as `Naturals`.
pub(super) static TABLES: Snippets = Snippets {
    files: files!("tables"),
    functions: &[
        ("unpack", &[Naturals, Naturals], Naturals),
        ("running_sums", &[Naturals], Naturals),
        ("is_listed", &[Naturals, Natural], Truth),
        ("lost_heaps", &[Naturals, Natural, Truth], Naturals),
        ("grundy_values", &[Naturals, Natural], Naturals),
        ("fill_until_period", &[Naturals, Natural, Truth], Nothing),
        ("periodic_value", &[Natural], Natural),
        (
            "replaced",
            &[Naturals, Natural, Natural, Naturals],
            Naturals,
        ),
    ],
};

/// A closure passes as `Naturals`.
pub(super) static SEARCHES: Snippets = Snippets {
    files: files!("searches"),
    functions: &[
        ("mark_value", &[Natural], Nothing),
        ("least_unmarked", &[], Natural),
        ("set_cell", &[Natural, Natural], Nothing),
        ("extend_table", &[Naturals, SignedList], Natural),
        ("table_side", &[Natural], Natural),
        ("prepare_search", &[Naturals, SignedList], Nothing),
        ("enter_state", &[Naturals], Signed),
        ("leave_state", &[Signed], Signed),
        ("is_unfinished", &[], Truth),
        ("resume_state", &[], Naturals),
        ("analyse", &[Naturals, SignedList, Signed, Naturals], Signed),
        ("is_best_option", &[Naturals, Naturals], Truth),
    ],
};

pub(super) static HEADER: Snippets = Snippets {
    files: [include_str!("snippets/header.hpp"), "", ""],
    functions: &[],
};
