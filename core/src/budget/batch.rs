//! One answer per heap, for many heaps. This work is in proportion to the input, so it is
//! reported and can be cancelled, but uses no budget.

use std::sync::{Mutex, PoisonError};
use std::thread;

use super::cost::games as cost;
use super::memory::{filled, room_for};
use super::meter::Meter;
use crate::error::Result;

/// Heaps between two looks at the meter, where a heap takes a nanosecond or so.
const QUICK_CHUNK: usize = 1 << 16;
/// Heaps that a thread takes at a time, where a heap may take tens of microseconds.
const SLOW_CHUNK: usize = 256;
/// The work that repays starting a thread.
const THREAD_COST: u64 = 500_000;
const MOST_THREADS: usize = 256;

/// Maps a function that may fail. An error names the index.
pub(crate) fn each<T>(
    heaps: &[u64],
    meter: &Meter,
    mut answer: impl FnMut(u64) -> Result<T>,
) -> Result<Vec<T>> {
    let mut answers = room_for(heaps.len())?;
    for (index, &heap) in heaps.iter().enumerate() {
        meter.charge_input(cost::BATCH_HEAP)?;
        answers.push(answer(heap).map_err(|error| error.at_index(index))?);
    }
    Ok(answers)
}

/// Maps a formula, in a loop that the compiler can vectorise.
pub(crate) fn quick<T>(heaps: &[u64], meter: &Meter, answer: impl Fn(u64) -> T) -> Result<Vec<T>> {
    let mut answers = room_for(heaps.len())?;
    meter.expect(heaps.len() as u64);
    for chunk in heaps.chunks(QUICK_CHUNK) {
        meter.charge_input(chunk.len() as u64)?;
        answers.extend(chunk.iter().map(|&heap| answer(heap)));
    }
    Ok(answers)
}

/// Maps a kernel that takes up to `heap_cost` a heap, on as many threads as the work repays.
///
/// The threads live for this call only: a pool would not survive a `fork`.
pub(crate) fn parallel<T: Clone + Default + Send>(
    heaps: &[u64],
    heap_cost: u64,
    meter: &Meter,
    kernel: impl Fn(&[u64], &mut [T]) + Sync,
) -> Result<Vec<T>> {
    let mut answers = filled(heaps.len(), T::default())?;
    let total = heap_cost.saturating_mul(heaps.len() as u64);
    meter.expect(total);
    let chunks = heaps.chunks(SLOW_CHUNK).zip(answers.chunks_mut(SLOW_CHUNK));
    let threads = thread_count(chunks.len(), total, meter);
    let queue = Queue(Mutex::new(Some(chunks.enumerate())));
    thread::scope(|scope| {
        let _close = Closing(&queue);
        for _ in 1..threads {
            let work = || {
                while let Some((_, (heaps, answers))) = queue.next() {
                    kernel(heaps, answers);
                }
            };
            if thread::Builder::new().spawn_scoped(scope, work).is_err() {
                break;
            }
        }
        let mut reported = 0;
        while let Some((number, (heaps, answers))) = queue.next() {
            kernel(heaps, answers);
            let handed_out = number * SLOW_CHUNK + heaps.len();
            meter.charge_input(heap_cost * (handed_out - reported) as u64)?;
            reported = handed_out;
        }
        Result::Ok(())
    })?;
    Ok(answers)
}

fn thread_count(chunks: usize, work: u64, meter: &Meter) -> usize {
    let useful = chunks.min((work / THREAD_COST).min(MOST_THREADS as u64) as usize);
    if useful < 2 {
        return 1;
    }
    let cores = || thread::available_parallelism().map_or(1, usize::from);
    useful.min(meter.threads().unwrap_or_else(cores))
}

struct Queue<I>(Mutex<Option<I>>);

impl<I: Iterator> Queue<I> {
    fn next(&self) -> Option<I::Item> {
        self.0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .as_mut()?
            .next()
    }
}

/// Stops the other threads when the calling one leaves, by cancellation or a monitor's panic.
struct Closing<'a, I>(&'a Queue<I>);

impl<I> Drop for Closing<'_, I> {
    fn drop(&mut self) {
        *self.0.0.lock().unwrap_or_else(PoisonError::into_inner) = None;
    }
}
