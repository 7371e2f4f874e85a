//! Random expressions of the numbers `a`, `b` and `s` and the list `v`.

use fastrand::Rng;

/// In a form, `N` is any number, `S` a small one, `C` a condition, `L` a list of numbers and `M` a
/// list of such lists. `X` and `Y` are new variables, which the parts after `@` may use.
#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "N + N", "N - N", "N * N", "N // N", "N % N", "N & N", "N | N", "N ^ (N + 0)", "-N", "~N", "N + S", "N - S",
    "N % S", "N // S", "N ** S", "S ** (N % 70)", "N ** 2", "N << S", "S << N % 140", "N >> N", "N >> S", "a & -a",
    "abs(N)", "min(N, N)", "max(N, N, N)", "gcd(N, N)", "gcd(*L)", "isqrt(N)", "N.bit_length()", "N.bit_count()",
    "N if C else N", "N and N", "N or N", "C + C", "a - b if b <= a else N", "N if a - b < N else b + N",
    "len(L)", "len(M)", "sum(L)", "min(L)", "max(L, default=N)", "max(*L, N)", "xor(L)", "L[S]", "L[N]", "L[-1]",
    "L.count(N)", "L.index(S)", "M.count(L)", "count_primes(N % 999)", "len(range(N, N, N))",
    "(lambda X, Y: @N)(#N, N)", "reduce(lambda X, Y: @N, #L, N)", "reduce(lambda X, Y: X + @N, #L, S)",
    "helper(N, N)", "spread(*L)",
];
#[rustfmt::skip]
const CONDITIONS: &[&str] = &[
    "N < N", "N <= N", "N == N", "N != S", "N >= S", "N > N", "S <= N < N", "C and C", "C or C", "not C", "not N",
    "not L", "N in L", "N not in (S, N)", "N in range(N, N)", "N in range(S, N, S)", "L in M", "L == L", "L < L",
    "M >= M", "(N, S) != (N, S)", "any(@C for X in #L)", "all(@N for X in #L)", "any([@C for X in #L])",
    "all(@C for X in #L for Y in #L)", "any(L + L)", "is_prime(N)", "C if C else C", "C == C",
];
#[rustfmt::skip]
const LISTS: &[&str] = &[
    "[N]", "(N, N)", "[S, N, N]", "(3, 1, 4, 1, 5, 9, 2, 6, 5, 3)", "[*L, N]", "L + L", "L * S", "list(range(S))",
    "list(range(S, S + 1))", "list(range(S, S, S))", "list(reversed(range(S, S, S)))", "list(range(a - 2, a + 1))",
    "list(range(b, b - 3, -1))", "[@N for X in #L]", "[@N for X in #L if @C]", "[@N for X in #L for Y in range(@S)]",
    "[@N for X, Y in enumerate(#L)]", "[@N for X, Y in enumerate(#L, N)]", "[@N for X, Y in zip(#L, L)]",
    "[@N for X, Y in #M]", "[@N for X, Y in ((1, 2), (#N, 0))]", "[sum(Z) for Z in M]", "L[S:]", "L[:N]", "L[S:S]",
    "L[::-1]", "L[S:S:S]", "sorted(L)", "sorted(set(L))", "list(reversed(L))", "put(L, S, N)", "L if C else L",
    "L or L", "digits(N)", "divisors(N % 999)", "prime_factors(N)", "M[S]", "min(M)",
    "reduce(lambda Z, Y: [*Z[1:], Z[0] + Y], L, [N, S])",
];
#[rustfmt::skip]
const LISTS_OF_LISTS: &[&str] = &[
    "[L, L]", "[@L for X in #L[:3]]", "list(zip(L, L))", "list(enumerate(L))", "list(product(L[:3], L[:2]))",
    "list(product(*[Z[:2] for Z in M[:3]]))", "list(zip(*M))", "list(combinations(L[:5], S))", "sorted(M)",
    "sorted(set(tuple(Z) for Z in M))", "put(M, S, L)", "M + M",
];
const CONSTANTS: [&str; 11] = [
    "0",
    "1",
    "2",
    "3",
    "7",
    "-1",
    "-5",
    "64",
    "2**32",
    "2**63 - 1",
    "2**64 - 1",
];
/// Each but the first is a keyword, a macro or a name of our own in some language.
const NAMES: [&str; 10] = [
    "x", "int", "long", "NULL", "errno", "Math", "total", "items", "final", "__i",
];

pub(crate) struct Generator {
    pub random: Rng,
    pub variables: Vec<String>,
}

impl Generator {
    fn pick(&mut self, all: &[impl ToString]) -> String {
        all[self.random.usize(..all.len())].to_string()
    }

    pub(crate) fn expression(&mut self, kind: char, depth: u32) -> String {
        let is_leaf = depth == 0 || self.random.u8(..5) == 0;
        let forms = match kind {
            'S' if self.random.bool() => return format!("({})", self.random.i8(-2..5)),
            'S' => &["N % 4", "N % 7 - 2"][..],
            'N' if is_leaf && self.random.u8(..4) == 0 => {
                return format!("({})", self.pick(&CONSTANTS));
            }
            'N' if is_leaf => {
                let from_end = self
                    .random
                    .usize(..self.variables.len())
                    .min(self.random.usize(..self.variables.len()));
                return self.variables[self.variables.len() - 1 - from_end].clone();
            }
            'L' if is_leaf => return "v".into(),
            'N' => NUMBERS,
            'C' if is_leaf => &CONDITIONS[..6],
            'C' => CONDITIONS,
            'L' => LISTS,
            _ if is_leaf => &LISTS_OF_LISTS[..1],
            _ => LISTS_OF_LISTS,
        };
        let (form, outer) = (self.pick(forms), self.variables.len());
        let mut new = Vec::new();
        for letter in ['X', 'Y']
            .into_iter()
            .filter(|&letter| form.contains(letter))
        {
            let name = self.pick(&NAMES);
            let is_taken = self.variables.contains(&name) || new.contains(&name);
            new.push(if is_taken {
                format!("{letter}{outer}")
            } else {
                name
            });
        }
        let mut text = String::new();
        for character in form.chars() {
            match character {
                '@' if self.variables.len() == outer => {
                    // The list of a second `for` may use only the first variable.
                    let count = if text.ends_with("range(") {
                        1
                    } else {
                        new.len()
                    };
                    self.variables.extend(new[..count].iter().cloned());
                }
                '@' => {}
                '#' => self.variables.truncate(outer),
                'X' => text += &new[0],
                'Y' => text += &new[new.len() - 1],
                'N' | 'S' | 'C' | 'L' | 'M' => {
                    text += &self.expression(character, depth.saturating_sub(1))
                }
                _ => text.push(character),
            }
        }
        self.variables.truncate(outer);
        format!("({text})")
    }
}
