//! A misere quotient: what takes the place of Grundy values and XOR under misere play.

use std::sync::Arc;

use super::period::Period;

/// An element of a [`Monoid`].
pub(crate) type Element = u16;
pub(crate) const IDENTITY: Element = 0;

/// A finite commutative monoid, with some elements marked as lost.
pub(crate) struct Monoid {
    /// The multiplication table, row by row.
    pub(crate) products: Vec<Element>,
    pub(crate) is_lost: Vec<bool>,
}

impl Monoid {
    pub(crate) fn order(&self) -> usize {
        self.is_lost.len()
    }

    /// The product of `x` with each element.
    #[inline]
    pub(crate) fn row(&self, x: Element) -> &[Element] {
        &self.products[usize::from(x) * self.order()..][..self.order()]
    }

    #[inline]
    pub(crate) fn times(&self, x: Element, y: Element) -> Element {
        self.products[usize::from(x) * self.order() + usize::from(y)]
    }
}

/// A position is lost exactly when the product of its heaps' elements is. That is verified for any
/// number of the heaps that the quotient covers.
pub(crate) struct Quotient {
    pub(crate) monoid: Arc<Monoid>,
    /// The element of each heap from 0 on.
    pub(crate) elements: Vec<Element>,
    /// The proved period of the elements, with which they cover every heap.
    pub(crate) period: Option<Period>,
    /// The most work that is known not to reach the next heap.
    pub(crate) too_little_work: u64,
}

impl Quotient {
    /// The last heap that was verified.
    pub(crate) fn last_heap(&self) -> u64 {
        self.elements.len() as u64 - 1
    }

    pub(crate) fn why_no_period(&self) -> String {
        format!(
            "at this effort the misere quotient settles any number of heaps up to {}, and proves no period; \
             a higher effort=N takes it further",
            self.last_heap()
        )
    }

    pub(crate) fn covers(&self, heap: u64) -> bool {
        self.period.is_some() || heap <= self.last_heap()
    }

    #[inline]
    pub(crate) fn element(&self, heap: u64) -> Element {
        self.elements[self.period.map_or(heap, |period| period.fold(heap)) as usize]
    }

    /// The product of `start` and the elements of `heaps`.
    #[inline]
    pub(crate) fn product(&self, start: Element, heaps: &[u64]) -> Element {
        let times = |product, &heap| self.monoid.times(self.element(heap), product);
        heaps.iter().fold(start, times)
    }

    /// Whether the player to move loses `heaps` beside others whose product is `rest`.
    #[inline]
    pub(crate) fn is_lost(&self, rest: Element, heaps: &[u64]) -> bool {
        self.monoid.is_lost[usize::from(self.product(rest, heaps))]
    }
}
