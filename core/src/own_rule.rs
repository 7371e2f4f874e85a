//! Games from a user's function.

use std::sync::Arc;

use crate::budget::cost::games::RuleWeights;
use crate::error::Result;
use crate::game::{Game, Origin};
use crate::games::own::{self, Callback, OptionSink};
use crate::games::spec::Options;

/// What a rule is a function of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleKind {
    /// One heap.
    Heap,
    /// A whole position.
    Position,
}

/// What a rule is written in, which decides how much of the budget its own time takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleLanguage {
    /// Rust, C or C++.
    Compiled,
    /// Python.
    Python,
    /// JavaScript.
    JavaScript,
}

/// What a rule may yield: a `u64`, or an array, vector or slice of them.
pub trait Heaps {
    /// The heaps as a list.
    fn heaps(&self) -> &[u64];
}

impl Heaps for u64 {
    fn heaps(&self) -> &[u64] {
        std::slice::from_ref(self)
    }
}

impl<const N: usize> Heaps for [u64; N] {
    fn heaps(&self) -> &[u64] {
        self
    }
}

impl Heaps for Vec<u64> {
    fn heaps(&self) -> &[u64] {
        self
    }
}

impl Heaps for &[u64] {
    fn heaps(&self) -> &[u64] {
        self
    }
}

/// A game whose rule hands its options to a sink, as the bindings need.
///
/// The rule runs on the calling thread, with no lock held, and never inside its own sink,
/// unless the game's monitor calls the game.
/// Its error comes back from the method that ran it, with its kind.
pub fn game_from_callback(
    kind: RuleKind,
    language: RuleLanguage,
    rule: impl Fn(&[u64], &mut OptionSink<'_>) -> Result<()> + Send + Sync + 'static,
    options: &str,
) -> Result<Game> {
    let options = Options::of_callback(options)?;
    let weights = match (language, kind) {
        (RuleLanguage::JavaScript, _) => RuleWeights::JAVASCRIPT,
        (RuleLanguage::Python, RuleKind::Position) => RuleWeights::PYTHON_POSITION,
        _ => RuleWeights::PLAIN,
    };
    let callback = Arc::new(Callback::new(
        Box::new(rule),
        kind == RuleKind::Heap,
        weights,
    ));
    let origin = Origin::Own(Arc::clone(&callback));
    let name = match kind {
        RuleKind::Heap => "<heap rule>",
        RuleKind::Position => "<position rule>",
    };
    let rule = own::rule(callback, kind == RuleKind::Heap, options.draws);
    Game::of(
        format_args!("{name}{}", options.suffix()),
        rule,
        origin,
        options,
    )
}

fn yield_all(options: impl IntoIterator<Item: Heaps>, sink: &mut OptionSink) -> Result<()> {
    let _stopped = options
        .into_iter()
        .try_for_each(|option| sink.push(option.heaps()));
    Ok(())
}

impl Game {
    /// A game of independent heaps, where `rule(n)` yields what heap `n` can become: each a `u64`,
    /// or an array or vector of them for a split. An empty list counts as 0.
    ///
    /// The rule must be pure: it is called lazily, and may be called again for a heap. A cycle is
    /// `InvalidGame` once the search meets it. A panic of the rule passes through and leaves the
    /// game usable. `options` is text such as `"misere"`, or empty.
    ///
    /// ```
    /// let halve_or_take_one = |n: u64| [n / 2, n.saturating_sub(1)].into_iter().filter(move |&left| left < n);
    /// let game = stonegames::Game::from_heap_rule(halve_or_take_one, "")?;
    /// assert_eq!(game.grundy_each(&[0, 1, 2, 3, 4])?, [0, 1, 0, 2, 1]);
    /// # Ok::<(), stonegames::Error>(())
    /// ```
    pub fn from_heap_rule<I>(
        rule: impl Fn(u64) -> I + Send + Sync + 'static,
        options: &str,
    ) -> Result<Self>
    where
        I: IntoIterator<Item: Heaps>,
    {
        game_from_callback(
            RuleKind::Heap,
            RuleLanguage::Compiled,
            move |state, sink| yield_all(rule(state[0]), sink),
            options,
        )
    }

    /// A game whose heaps interact, where `rule(position)` yields the next positions. The integers
    /// may encode any state. Otherwise as [`from_heap_rule`](Self::from_heap_rule).
    ///
    /// ```
    /// // Take one stone from each of two neighbouring heaps.
    /// let rule = |heaps: &[u64]| -> Vec<Vec<u64>> {
    ///     let pairs = (1..heaps.len()).filter(|&i| heaps[i - 1] > 0 && heaps[i] > 0);
    ///     pairs.map(|i| [&heaps[..i - 1], &[heaps[i - 1] - 1, heaps[i] - 1], &heaps[i + 1..]].concat()).collect()
    /// };
    /// assert!(!stonegames::Game::from_position_rule(rule, "")?.first_wins(&[1, 2, 1])?);
    /// # Ok::<(), stonegames::Error>(())
    /// ```
    pub fn from_position_rule<I>(
        rule: impl Fn(&[u64]) -> I + Send + Sync + 'static,
        options: &str,
    ) -> Result<Self>
    where
        I: IntoIterator<Item: Heaps>,
    {
        game_from_callback(
            RuleKind::Position,
            RuleLanguage::Compiled,
            move |state, sink| yield_all(rule(state), sink),
            options,
        )
    }
}
