//! What was proved: its domain, its values and its words.

use std::sync::Arc;

use super::claim::Claim;
use super::diagram::{Node, Set};
use super::layout::{MOST_NUMBERS, bit_of};
use crate::lang::primitive::Primitive;
use crate::lang::program::Program;
use crate::lang::tree::Expr;
use crate::words;

/// The proof for the positions of one length.
#[derive(Debug)]
pub(super) struct Piece {
    pub length: usize,
    pub nodes: Vec<Node>,
    /// The positions that it answers, and the bits of their values.
    pub domain: Set,
    pub value: Vec<Set>,
    pub holds_in_play: bool,
    pub is_exact: bool,
    pub splits: bool,
    /// The words for why play ends, and for the winning move.
    pub ending: String,
    pub strategy: Option<String>,
}

/// A proved formula. Its methods take the open parameters in alphabetical order, then the position.
#[derive(Clone, Debug)]
pub(crate) struct Theorem {
    pub(super) program: Program,
    pub(super) parameters: usize,
    pieces: Arc<[Piece]>,
    gives_grundy: bool,
    is_complete: bool,
    fixes_heap_count: bool,
    text: String,
}

/// How many numbers each game has, where an asked position is any number of independent games.
fn part_width(program: &Program) -> Option<usize> {
    let (asked, settings) = (program.asked(), program.settings);
    let is_sum =
        (program.is_of_heap() || settings.independent) && !settings.draws && asked.rest.is_none();
    Some(asked.arguments.len())
        .filter(|&width| is_sum && (width == 1 || (width > 1 && settings.independent)))
}

impl Theorem {
    /// Takes at least one piece, the shortest first.
    pub(super) fn new(claim: &Claim, pieces: Vec<Piece>, is_complete: bool) -> Self {
        let mut theorem = Self {
            program: claim.program.clone(),
            parameters: claim.program.open_parameters().len(),
            pieces: pieces.into(),
            gives_grundy: !claim.formula.is_condition(),
            is_complete,
            fixes_heap_count: claim.fixes_heap_count,
            text: String::new(),
        };
        theorem.text = theorem.lines().join("\n");
        theorem
    }

    /// The piece that answers one game.
    pub(super) fn piece(&self, parameters: &[u64], state: &[u64]) -> Option<&Piece> {
        let bit = |track, bit| bit_of(parameters, state, track, bit);
        (self.pieces.iter())
            .find(|piece| state.len() <= MOST_NUMBERS && piece.domain.holds(&piece.nodes, bit))
    }

    /// The Grundy value, which may be past 64 bits, or the winner as 1 or 0. It is right wherever
    /// it is given: at the proved positions, and at the states outside `valid` that play reaches.
    pub(crate) fn value(&self, numbers: &[u64]) -> Option<u128> {
        let (parameters, position) = numbers.split_at_checked(self.parameters)?;
        let of_part = |state: &[u64]| {
            let piece = self.piece(parameters, state)?;
            let is_one = |set: &Set| {
                set.holds(&piece.nodes, |track, bit| {
                    bit_of(parameters, state, track, bit)
                })
            };
            Some(
                piece
                    .value
                    .iter()
                    .rev()
                    .fold(0, |high, set| high << 1 | u128::from(is_one(set))),
            )
        };
        match part_width(&self.program) {
            Some(width) if self.gives_grundy => position
                .chunks(width)
                .try_fold(0, |total, part| Some(total ^ of_part(part)?)),
            _ => of_part(position),
        }
    }

    pub(crate) fn gives_grundy(&self) -> bool {
        self.gives_grundy
    }

    /// Whether it covers every valid position. For winners, that means every one of a single game.
    pub(crate) fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// The lengths that were proved, if a position is a list.
    pub(crate) fn lengths(&self) -> Option<Vec<usize>> {
        let lengths = self.pieces.iter().map(|piece| piece.length);
        self.program
            .asked()
            .rest
            .is_some()
            .then(|| lengths.collect())
    }

    /// Whether the formula itself is right at each state that play reaches, outside `valid` too.
    pub(crate) fn holds_in_play(&self) -> bool {
        self.pieces.iter().all(|piece| piece.holds_in_play)
    }

    /// What was shown, in a few lines. It does not restate the formula.
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    fn domain_line(&self) -> String {
        let program = &self.program;
        let mut line = match (
            self.lengths().filter(|_| !self.is_complete),
            part_width(program),
        ) {
            (Some(lengths), _) => format!("every position of length {}", words::either(lengths)),
            (_, Some(1)) if !self.gives_grundy || self.fixes_heap_count => {
                "every single heap".into()
            }
            _ if self.fixes_heap_count => {
                format!("every position of {} heaps", self.pieces[0].length)
            }
            (_, Some(_)) if !self.gives_grundy => "every single game".into(),
            _ => "every position".into(),
        };
        let parameters = program.open_parameters();
        if !parameters.is_empty() {
            line += &format!(" and every {}", words::list(parameters));
        }
        if let Some(valid) = program.valid() {
            line += &format!(" with {}", valid.body.quoted());
        }
        format!("Proved by induction for {line}, up to 2^64-1.")
    }

    fn ending_line(&self, last: &Piece) -> String {
        let reason = &last.ending;
        let differs = |piece: &Piece| piece.length > 0 && piece.ending != *reason;
        match self.pieces.iter().any(differs) {
            true => format!(
                "Play ends, since at length {} {reason}. Shorter lists have such a measure too.",
                last.length
            ),
            false => format!("Play ends, since {reason}."),
        }
    }

    fn lines(&self) -> Vec<String> {
        let (program, last) = (&self.program, &self.pieces[self.pieces.len() - 1]);
        let step = match (self.gives_grundy, program.settings.misere) {
            (true, _) => {
                "By the formula, no option has the value of its position, and each smaller value is that of an option."
            }
            (_, false) => {
                "From a position that the formula calls lost, every move leads to one that it calls won.\n\
                           From a position that it calls won, some move leads to one that it calls lost."
            }
            (_, true) => {
                "A position that the formula calls lost has a move, and every move leads to one that it calls won.\n\
                          A position that it calls won has no move, or has a move to one that it calls lost."
            }
        };
        let is_sum = self.gives_grundy && part_width(program).is_some() && !self.fixes_heap_count;
        let is_prime = |node: &Expr| matches!(node, Expr::Primitive(Primitive::IsPrime, _));
        let remarks = [
            (
                is_sum,
                "The value of several games is the XOR of their values.",
            ),
            (
                !self.gives_grundy && last.splits,
                "A split is won if just one part is won, and lost if none is, or just two equal ones.",
            ),
            (
                !self.holds_in_play(),
                "Play reaches states that the formula does not speak of. Their values pass the same test.",
            ),
            (
                !last.is_exact && program.main.body.any(is_prime),
                "This uses only the small primes, and that no larger one is a multiple of 2, 3 or 5.",
            ),
        ];
        let mut lines = vec![self.domain_line(), self.ending_line(last), step.into()];
        lines.extend(
            remarks
                .iter()
                .filter(|(is_said, _)| *is_said)
                .map(|(_, line)| line.to_string()),
        );
        let opening = if is_sum {
            "To win a single game"
        } else {
            "To win"
        };
        lines.extend(
            last.strategy
                .iter()
                .map(|rule| format!("{opening}, {rule}.")),
        );
        lines
    }
}
