//! Tables under budgets and monitors.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::plain::{meter, singles, tables};
use crate::budget::meter::{Meter, Progress};
use crate::error::{ErrorKind, Result, error};
use crate::tables::Table;

#[test]
fn cancelled_work_is_kept_and_no_lock_is_held() {
    let squares = singles((1..1000).map(|n| n * n));
    let make = || {
        let [values, outcomes] = tables(&squares, false);
        [
            (values, 200_000),
            (outcomes, 3_000_000),
            (Table::grundys_game(), 40_000),
        ]
    };
    for ((table, heap), (undisturbed, _)) in make().into_iter().zip(make()) {
        let table = Arc::new(table);
        let (inner, polls) = (table.clone(), AtomicU64::new(0));
        let monitor = move |_: &Progress| {
            inner.reach(0, &meter()).unwrap();
            match polls.fetch_add(1, Ordering::Relaxed) % 2 {
                0 => Ok(()),
                _ => Err(error!(Cancelled, "cancelled")),
            }
        };
        let attempt = |_| table.reach(heap, &Meter::new(1, None, Some(&monitor)));
        let cancelled = (0..500).map(attempt).map_while(Result::err);
        let cancelled = cancelled.inspect(|error| assert_eq!(error.kind(), ErrorKind::Cancelled));
        assert!((1..500).contains(&cancelled.count()));
        let [resumed, expected] =
            [&*table, &undisturbed].map(|table| table.reach(heap, &meter()).unwrap());
        assert!((0..=heap).all(|heap| resumed.get(heap) == expected.get(heap)));
    }
}

#[test]
fn hopeless_queries_fail_early() {
    let [squares, _] = tables(&singles((1..20_000).map(|n| n * n)), false);
    let [wide, _] = tables(&[1..=1 << 40], true);
    for (table, heap, opening) in [
        (squares, 150_000_000, "the table reached heap "),
        (
            wide,
            1 << 41,
            "the answer would need a table up to heap 1099511627776",
        ),
        (
            Table::grundys_game(),
            100_000_000,
            "the table reached heap ",
        ),
    ] {
        let meter = meter();
        let message = table.reach(heap, &meter).err().unwrap().to_string();
        assert!(
            message.starts_with(opening) && message.contains("effort"),
            "{message}"
        );
        assert!(meter.require(5_900_000_000).is_ok());
    }
}

#[test]
fn heap_by_heap_is_linear() {
    let [table, _] = tables(&singles([1, 3, 4]), false);
    let meter = Meter::with_only(1_100_000_000);
    for heap in 0..300_000 {
        table.reach(heap, &meter).unwrap();
    }
    assert!(meter.require(1_080_000_000).is_ok());
}

#[test]
fn growing_ahead_never_uses_the_last_of_the_budget() {
    let table = Table::grundys_game();
    table.reach(50_000, &meter()).unwrap();
    let meter = Meter::with_only(1_000_000);
    table.reach(50_100, &meter).unwrap();
    assert!(meter.charge(1000).is_ok());
}
