//! Exact answers from a rule: by its own knowledge, by adding up heaps, by a misere quotient, or by searching.

mod depth_first;
mod draws;
mod endings;
mod frame;
mod grid;
mod memo;
mod misere;
mod options;
mod scores;
mod solver;
pub(crate) mod state_map;
pub(crate) mod sum;

pub(crate) use depth_first::require_depth;
pub(crate) use solver::Solver;
