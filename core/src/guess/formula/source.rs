//! A formula as C++11 or Python: the functions of the words that it uses, and `first_wins`.

use super::eval::Formula;
use super::phrase::Phrase;
use super::sequence::Sequence;
use super::vocabulary::WORDS;
use super::word::{CONDITION, Eval, Word};
use super::wording::cases;
use crate::guess::domain::{Domain, Limit};
use crate::model::call::Play;
use crate::source::{self, PRIMALITY, PRIME_FACTOR};
use crate::words::list;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::guess) enum Language {
    Cpp,
    Python,
}

impl Language {
    fn pick<T>(self, cpp: T, python: T) -> T {
        match self {
            Self::Cpp => cpp,
            Self::Python => python,
        }
    }

    /// Source that defines `first_wins`.
    pub(in crate::guess) fn source(self, formula: &Formula, domain: &Domain) -> String {
        let frame = self.pick(include_str!("frame.cpp.in"), include_str!("frame.py.in"));
        let answer = match formula.shape.heaps {
            Some(1) if formula.shape.grundy => {
                let values = self.pick("each(heaps, formula)", "[formula(n) for n in heaps]");
                format!("nim_sum({values})")
            }
            Some(count) => {
                let call = if count == 1 {
                    "formula(heaps[0])"
                } else {
                    "formula(heaps)"
                };
                self.pick(
                    format!("heaps.size() == {count} ? {call} : no_answer()"),
                    format!("{call} if len(heaps) == {count} else no_answer()"),
                )
            }
            None => "formula(heaps)".into(),
        };
        let functions = self.with_helpers(self.formula(formula), &answer);
        frame
            .replace("@functions@\n", &functions)
            .replace("@answer@", &answer)
            .replace("@checks@\n", &self.checks(domain))
    }

    /// The statements that refuse `heaps` outside the domain, and sort them if it does.
    fn checks(self, domain: &Domain) -> String {
        let check = |limit: &Limit| {
            let length = self.pick("heaps.size()", "len(heaps)");
            let unsorted = |from, cpp_range: String, python_flag| {
                self.pick(
                    format!("{length} > {from} && !std::is_sorted({cpp_range})"),
                    format!("list(heaps[{from}:]) != sorted(heaps[{from}:]{python_flag})"),
                )
            };
            let is_outside = match *limit {
                Limit::OneHeap => format!("{length} != 1"),
                Limit::Exactly(count) | Limit::OnePart(count) | Limit::PartsOf(count) => {
                    format!("{length} != {count}")
                }
                Limit::AtLeast(count) => format!("{length} < {count}"),
                Limit::AtMost(count) => format!("{length} > {count}"),
                Limit::RisingFrom(from) => {
                    unsorted(from, format!("heaps.begin() + {from}, heaps.end()"), "")
                }
                Limit::FallingFrom(from) => unsorted(
                    from,
                    format!("heaps.rbegin(), heaps.rend() - {from}"),
                    ", reverse=True",
                ),
            };
            let why = domain.refusal(*limit);
            self.pick(
                format!("    if ({is_outside})\n        conjecture::no_answer({why:?});\n"),
                format!("    if {is_outside}:\n        no_answer({why:?})\n"),
            )
        };
        let sort = self.pick(
            "    std::sort(heaps.begin(), heaps.end());\n",
            "    heaps = sorted(heaps)\n",
        );
        let checks = domain.limits.iter().map(check);
        checks.chain(domain.sorts.then(|| sort.into())).collect()
    }

    /// Puts before `source` every function that it or `caller` calls.
    pub(super) fn with_helpers(self, mut source: String, caller: &str) -> String {
        let words = (WORDS.iter().rev())
            .filter(|word| !self.code(word).contains("{0}"))
            .map(|word| (word.name, self.define(word)));
        let others = [
            ("prime_factors", self.prime_factors()),
            ("each", self.pick(include_str!("each.cpp.in"), "").into()),
        ];
        for (name, definition) in words.chain(others) {
            if calls(&source, name) || calls(caller, name) {
                source = definition + self.pick("\n", "\n\n") + &source;
            }
        }
        source
    }

    fn prime_factors(self) -> String {
        let language = self.pick(source::Language::Cpp, source::Language::Python);
        let writer = source::Writer::new(language, Play::Normal);
        let helpers = writer.definitions([PRIMALITY, PRIME_FACTOR].map(|text| writer.fill(text)));
        writer
            .with("helpers", helpers)
            .fill(include_str!("prime_factors.in"))
            + "\n"
    }

    fn code(self, word: &Word) -> &'static str {
        let code = CODE.iter().find(|code| code.0 == word.name);
        code.map_or("", |code| self.pick(code.1, code.2))
    }

    fn define(self, word: &Word) -> String {
        let parameters: &[_] = match word.eval {
            Eval::Unary(_) => &["n"],
            Eval::Binary(_) => &["a", "b"],
            Eval::View(_) | Eval::Fold(_) => &["v"],
            Eval::Lookup(_) => &["v", "n"],
        };
        let result = match word.eval {
            Eval::View(_) => self.pick("list", "List[int]"),
            _ if word.has(CONDITION) => "bool",
            _ => self.pick("number", "int"),
        };
        self.function(result, word.name, parameters, self.code(word))
    }

    fn function(self, result: &str, name: &str, parameters: &[&str], body: &str) -> String {
        // A C++ function that changes its list gets a copy.
        let changes = ["sort(", "v = ", "v.erase", "v.p", "v[i] = ", "v[i - 1] = "];
        let copies = changes.iter().any(|change| body.contains(change));
        let parameter = |&name: &&str| match (self, name) {
            (Self::Cpp, "v") if copies => "list v".into(),
            (Self::Cpp, "v" | "heaps") => format!("const list& {name}"),
            (Self::Cpp, _) => format!("number {name}"),
            (Self::Python, "v" | "heaps") => format!("{name}: List[int]"),
            (Self::Python, _) => format!("{name}: int"),
        };
        let parameters = list(parameters.iter().map(parameter));
        let indent = |line: &str| format!("    {line}").trim_end().to_owned() + "\n";
        let body: String = body.lines().map(indent).collect();
        self.pick(
            format!("inline {result} {name}({parameters}) {{\n{body}}}\n"),
            format!("def {name}({parameters}) -> {result}:\n{body}"),
        )
    }

    /// The function `formula`, after that of its sequence if it has one.
    fn formula(self, formula: &Formula) -> String {
        let writer = Writer {
            language: self,
            heaps: formula.shape.heaps,
        };
        let branch = |case: String, then: String| {
            self.pick(
                format!("if ({case}) return {then};\n"),
                format!("if {case}:\n    return {then}\n"),
            )
        };
        let mut body = String::new();
        for (at, answer) in &formula.exceptions {
            let case = match (formula.shape.heaps, &at[..]) {
                (Some(1), &[heap]) => format!("n == {}", self.constant(heap)),
                _ => format!("heaps == {}", self.constants(at)),
            };
            body += &branch(case, self.constant(*answer));
        }
        let (cases, last) = cases(&formula.body);
        for (case, then) in cases {
            body += &branch(writer.phrase(case), writer.phrase(then));
        }
        body += &format!("return {}{}", writer.phrase(last), self.pick(";", ""));
        let parameter = if formula.shape.heaps == Some(1) {
            "n"
        } else {
            "heaps"
        };
        if self == Self::Cpp && formula.exceptions.is_empty() && formula.body.parts().is_empty() {
            body = format!("(void){parameter};\n{body}");
        }
        let function = self.function(self.pick("number", "int"), "formula", &[parameter], &body);
        let sequence = formula
            .body
            .nodes()
            .into_iter()
            .find_map(|node| match node {
                Phrase::Sequence(sequence, _) => {
                    Some(self.sequence(sequence) + self.pick("\n", "\n\n"))
                }
                _ => None,
            });
        sequence.unwrap_or_default() + &function
    }

    fn sequence(self, sequence: &Sequence) -> String {
        let back = |lag| self.pick(format!("v[v.size() - {lag}]"), format!("v[-{lag}]"));
        let apply = |name, a: String, b: String| {
            self.apply(super::vocabulary::word(name), &[(a, true), (b, true)])
                .0
        };
        let mut next = match sequence.adds_previous {
            true => apply("plus", back(1), back(sequence.lag)),
            false => apply("times", self.constant(sequence.factor), back(sequence.lag)),
        };
        if sequence.offset != 0 {
            let name = if sequence.offset > 0 { "plus" } else { "minus" };
            next = apply(name, next, self.constant(sequence.offset.unsigned_abs()));
        }
        if sequence.divisor > 1 {
            next = format!("({next}) {} {}", self.pick("/", "//"), sequence.divisor);
        }
        let start = self.constants(&sequence.start);
        let body = self.pick(
            format!(
                "list v = {start};\nwhile (v.back() <= n) v.push_back({next});\n\
                 v.erase(std::upper_bound(v.begin(), v.end(), n), v.end());\nreturn v;"
            ),
            format!(
                "v = {start}\nwhile v[-1] <= n:\n    v.append({next})\n\
                 return [x for x in v if x <= n]"
            ),
        );
        self.function(self.pick("list", "List[int]"), "terms_up_to", &["n"], &body)
    }

    fn constant(self, number: u64) -> String {
        let large = self == Self::Cpp && number > i32::MAX as u64;
        format!("{number}{}", if large { "ULL" } else { "" })
    }

    fn constants(self, numbers: &[u64]) -> String {
        let numbers: Vec<_> = numbers.iter().map(|&n| self.constant(n)).collect();
        let numbers = numbers.join(", ");
        self.pick(format!("list{{{numbers}}}"), format!("[{numbers}]"))
    }

    /// A word on its arguments. Each comes, as the result does, with whether it needs no brackets.
    pub(super) fn apply(self, word: &Word, arguments: &[(String, bool)]) -> (String, bool) {
        let code = self.code(word);
        if !code.contains("{0}") {
            let arguments = list(arguments.iter().map(|argument| &argument.0));
            return (format!("{}({arguments})", word.name), true);
        }
        let is_call = code.contains("({0})") || code.contains("({0}, {1})");
        // Python compares after all of its arithmetic.
        let compares = self == Self::Python && word.has(CONDITION) && !code.contains('%');
        let mut text = code.to_owned();
        for (hole, (argument, tight)) in ["{0}", "{1}"].into_iter().zip(arguments) {
            let bare = *tight || is_call || compares;
            text = text.replace(hole, &bracketed(argument, bare));
        }
        (text, code.ends_with(')'))
    }
}

fn bracketed(text: &str, bare: bool) -> String {
    if bare {
        text.into()
    } else {
        format!("({text})")
    }
}

/// Whether `source` calls the function `name`.
fn calls(source: &str, name: &str) -> bool {
    let in_name = |c: char| c.is_alphanumeric() || "_.:".contains(c);
    let call = format!("{name}(");
    let mut places = source.match_indices(&call);
    places.any(|(place, _)| !source[..place].ends_with(in_name))
}

struct Writer {
    language: Language,
    heaps: Option<usize>,
}

impl Writer {
    fn phrase(&self, phrase: &Phrase) -> String {
        self.piece(phrase).0
    }

    /// Source, and whether it needs no brackets as an operand.
    fn piece(&self, phrase: &Phrase) -> (String, bool) {
        let language = self.language;
        let operand = |part: &Phrase| {
            let (text, tight) = self.piece(part);
            bracketed(
                &text,
                tight || matches!(part, Phrase::Apply(..) | Phrase::Not(_)),
            )
        };
        let tight = match phrase {
            Phrase::Number(number) => language.constant(*number),
            Phrase::Heap(index) => match (self.heaps, language) {
                (Some(1), _) => "n".into(),
                (None, Language::Cpp) => format!("item(heaps, {index})"),
                _ => format!("heaps[{index}]"),
            },
            Phrase::Heaps => "heaps".into(),
            Phrase::Item => "x".into(),
            Phrase::Numbers(numbers) => language.constants(numbers),
            Phrase::Sequence(_, most) => format!("terms_up_to({})", self.phrase(most)),
            Phrase::Each(parts) => {
                let (list, term) = (self.phrase(&parts[0]), self.phrase(&parts[1]));
                language.pick(
                    format!("each({list}, [&](number x) -> number {{ return {term}; }})"),
                    format!("[{term} for x in {list}]"),
                )
            }
            Phrase::Apply(word, arguments) => {
                let arguments: Vec<_> = arguments.iter().map(|part| self.piece(part)).collect();
                return language.apply(word, &arguments);
            }
            Phrase::Recur(heap) => {
                let heap = operand(heap);
                language.pick(
                    format!("formula({heap} < n ? {heap} : no_answer())"),
                    format!("formula({heap} if {heap} < n else no_answer())"),
                )
            }
            Phrase::Not(condition) => return (self.opposite(condition), false),
            Phrase::And(parts) | Phrase::Or(parts) => {
                let joint = match phrase {
                    Phrase::And(_) => language.pick(" && ", " and "),
                    _ => language.pick(" || ", " or "),
                };
                return (parts.each_ref().map(operand).join(joint), false);
            }
            Phrase::If(parts) => {
                let [case, then, otherwise] = parts.each_ref().map(operand);
                let text = language.pick(
                    format!("{case} ? number({then}) : number({otherwise})"),
                    format!("{then} if {case} else {otherwise}"),
                );
                return (text, false);
            }
        };
        (tight, true)
    }

    fn opposite(&self, condition: &Phrase) -> String {
        let (text, tight) = self.piece(condition);
        match condition.as_call().0 {
            "equals" => text.replacen(" == ", " != ", 1),
            "is_less" => text.replacen(" < ", " >= ", 1),
            "is_odd" => text.replacen(" == 1", " == 0", 1),
            _ => self.language.pick("!", "not ").to_owned() + &bracketed(&text, tight),
        }
    }
}

/// The C++ and the Python of each word.
#[rustfmt::skip]
const CODE: &[(&str, &str, &str)] = &[
    ("modulo", "return b == 0 ? no_answer() : a % b;", "{0} % {1}"),
    ("times", "return b != 0 && a > ~number(0) / b ? no_answer() : a * b;", "{0} * {1}"),
    ("plus", "return a + b < a ? no_answer() : a + b;", "{0} + {1}"),
    ("minus", "return a < b ? no_answer() : a - b;", "return no_answer() if a < b else a - b"),
    ("over", "return b == 0 ? no_answer() : a / b;", "{0} // {1}"),
    ("difference", "return a < b ? b - a : a - b;", "abs({0} - {1})"),
    ("smaller", "std::min<number>({0}, {1})", "min({0}, {1})"),
    ("larger", "std::max<number>({0}, {1})", "max({0}, {1})"),
    ("square_root", "number root = n, next = n - n / 2;\nwhile (next < root) root = next, next = (root + n / root) / 2;\nreturn root;", "root, following = n, n - n // 2\nwhile following < root:\n    root, following = following, (following + n // following) // 2\nreturn root"),
    ("triangular_root", "return (square_root(times(n, 8) + 1) - 1) / 2;", "return (square_root(8 * n + 1) - 1) // 2"),
    ("times_phi", "// n plus the largest x with x * x <= n * (n - x).\nnumber low = 0, high = n;\nwhile (low < high) {\n    const number x = high - (high - low) / 2;\n    if (times(x, x) <= times(n, n - x)) low = x;\n    else high = x - 1;\n}\nreturn n + low;", "return (n + square_root(5 * n * n)) // 2"),
    ("times_root_2", "// n plus the largest x with x * x <= n * (n - 2 * x).\nnumber low = 0, high = n / 2;\nwhile (low < high) {\n    const number x = high - (high - low) / 2;\n    if (times(x, x) <= times(n, n - 2 * x)) low = x;\n    else high = x - 1;\n}\nreturn n + low;", "return square_root(2 * n * n)"),
    ("bit_xor", "{0} ^ {1}", "{0} ^ {1}"),
    ("bit_or", "{0} | {1}", "{0} | {1}"),
    ("bit_and", "{0} & {1}", "{0} & {1}"),
    ("bit_length", "return n == 0 ? 0 : 1 + bit_length(n / 2);", "return n.bit_length()"),
    ("twos", "return n == 0 ? no_answer() : n % 2 == 1 ? 0 : 1 + twos(n / 2);", "return no_answer() if n == 0 else (n & -n).bit_length() - 1"),
    ("lowest_bit", "return n & (~n + 1);", "return n & -n"),
    ("odd_part", "return n >> twos(n);", "return n >> twos(n)"),
    ("ones", "return n == 0 ? 0 : n % 2 + ones(n / 2);", "return bin(n).count(\"1\")"),
    ("highest_bit", "return n < 2 ? n : 2 * highest_bit(n / 2);", "return (1 << n.bit_length()) // 2"),
    ("digit_sum", "return n == 0 ? 0 : n % 10 + digit_sum(n / 10);", "return sum(map(int, str(n)))"),
    ("fibonacci_floor", "number low = 0, high = 1;\nwhile (high <= n - low) high += low, low = high - low;\nreturn high <= n ? high : low;", "low, high = 0, 1\nwhile high <= n:\n    low, high = high, low + high\nreturn low"),
    ("zeckendorf_least", "return n == fibonacci_floor(n) ? n : zeckendorf_least(n - fibonacci_floor(n));", "return n if n == fibonacci_floor(n) else zeckendorf_least(n - fibonacci_floor(n))"),
    ("common_divisor", "return b == 0 ? a : common_divisor(b, a % b);", "return a if b == 0 else common_divisor(b, a % b)"),
    ("count_factors", "return prime_factors(n).size();", "return len(prime_factors(n))"),
    ("count_distinct_factors", "list v = prime_factors(n);\nv.erase(std::unique(v.begin(), v.end()), v.end());\nreturn v.size();", "return len(set(prime_factors(n)))"),
    ("count_divisors", "number count = 1, power = 0, last = 0;\nfor (number p : prime_factors(n)) {\n    power = p == last ? power + 1 : 1, last = p;\n    count = count / power * (power + 1);\n}\nreturn count;", "primes, count = prime_factors(n), 1\nfor p in set(primes):\n    count *= primes.count(p) + 1\nreturn count"),
    ("exponent_xor", "number sum = 0, power = 0, last = 0;\nfor (number p : prime_factors(n)) {\n    if (p != last) sum ^= power, power = 0;\n    ++power, last = p;\n}\nreturn sum ^ power;", "primes, result = prime_factors(n), 0\nfor p in set(primes):\n    result ^= primes.count(p)\nreturn result"),
    ("greatest_exponent", "number most = 0, power = 0, last = 0;\nfor (number p : prime_factors(n)) power = p == last ? power + 1 : 1, last = p, most = std::max(most, power);\nreturn most;", "primes = prime_factors(n)\nreturn max(map(primes.count, primes), default=0)"),
    ("least_factor", "return n < 2 ? no_answer() : prime_factors(n).front();", "return prime_factors(n)[0]"),
    ("greatest_factor", "return n < 2 ? no_answer() : prime_factors(n).back();", "return prime_factors(n)[-1]"),
    ("count_primes", "// low[i] and high[i] count what a sieve has left of 2 to i, and of 2 to n / i.\nif (n < 2 || n > 1ULL << 36) return n < 2 ? 0 : no_answer();\nconst std::size_t root = static_cast<std::size_t>(square_root(n));\nlist low(root + 1), high(root + 1);\nfor (std::size_t i = 1; i <= root; ++i) low[i] = i - 1, high[i] = n / i - 1;\nfor (std::size_t p = 2; p <= root; ++p) {\n    const number below = low[p - 1];\n    if (low[p] == below) continue;\n    for (std::size_t i = 1; i <= root && number(i) * p * p <= n; ++i)\n        high[i] -= (i <= root / p ? high[i * p] : low[static_cast<std::size_t>(n / i / p)]) - below;\n    for (std::size_t i = root; i / p >= p; --i) low[i] -= low[i / p] - below;\n}\nreturn high[1];", "# left[x] counts what a sieve has left of 2 to x.\nif not 2 <= n <= 2**36:\n    return 0 if n < 2 else no_answer()\nroot = square_root(n)\nends = [n // i for i in range(1, root + 1)] + list(range(n // root - 1, 0, -1))\nleft = {x: x - 1 for x in ends}\nfor p in range(2, root + 1):\n    if left[p] > left[p - 1]:\n        for x in ends:\n            if x < p * p:\n                break\n            left[x] -= left[x // p] - left[p - 1]\nreturn left[n]"),
    ("is_odd", "{0} % 2 == 1", "{0} % 2 == 1"),
    ("equals", "{0} == {1}", "{0} == {1}"),
    ("is_less", "{0} < {1}", "{0} < {1}"),
    ("is_a_prime", "return n > 1 && prime_factors(n).size() == 1;", "return n > 1 and len(prime_factors(n)) == 1"),
    ("is_power", "return b > 1 && a > 1 && a % b == 0 ? is_power(a / b, b) : a == 1;", "return is_power(a // b, b) if b > 1 and a > 1 and a % b == 0 else a == 1"),
    ("is_fibonacci", "return fibonacci_floor(n) == n;", "return fibonacci_floor(n) == n"),
    ("is_square", "return square_root(n) * square_root(n) == n;", "return square_root(n) ** 2 == n"),
    ("length", "return v.size();", "len({0})"),
    ("total", "number sum = 0;\nfor (number x : v) sum = plus(sum, x);\nreturn sum;", "sum({0})"),
    ("nim_sum", "number sum = 0;\nfor (number x : v) sum ^= x;\nreturn sum;", "result = 0\nfor x in v:\n    result ^= x\nreturn result"),
    ("greatest", "return v.empty() ? no_answer() : *std::max_element(v.begin(), v.end());", "max({0})"),
    ("least", "return v.empty() ? no_answer() : *std::min_element(v.begin(), v.end());", "min({0})"),
    ("count_odd", "number count = 0;\nfor (number x : v) count += x % 2;\nreturn count;", "return sum(x % 2 for x in v)"),
    ("count_even", "return v.size() - count_odd(v);", "return len(v) - count_odd(v)"),
    ("divisor_of_all", "number all = 0;\nfor (number x : v) all = common_divisor(all, x);\nreturn all;", "result = 0\nfor x in v:\n    result = common_divisor(result, x)\nreturn result"),
    ("mex", "std::sort(v.begin(), v.end());\nnumber missing = 0;\nfor (number x : v) missing += x == missing;\nreturn missing;", "return min(set(range(len(v) + 1)) - set(v))"),
    ("mex_from_1", "v.push_back(0);\nreturn mex(v);", "return mex(v + [0])"),
    ("second_greatest", "std::sort(v.begin(), v.end());\nreturn v.size() < 2 ? no_answer() : v[v.size() - 2];", "return sorted(v)[-2]"),
    ("second_least", "std::sort(v.begin(), v.end());\nreturn v.size() < 2 ? no_answer() : v[1];", "return sorted(v)[1]"),
    ("median", "std::sort(v.begin(), v.end());\nreturn v.empty() ? no_answer() : v[v.size() / 2];", "return sorted(v)[len(v) // 2]"),
    ("last", "return v.empty() ? no_answer() : v.back();", "return v[-1]"),
    ("place_of_least", "return v.empty() ? no_answer() : number(std::min_element(v.begin(), v.end()) - v.begin());", "return v.index(min(v))"),
    ("place_of_greatest", "return v.empty() ? no_answer() : number(std::max_element(v.begin(), v.end()) - v.begin());", "return v.index(max(v))"),
    ("leading_ones", "std::size_t count = 0;\nwhile (count < v.size() && v[count] == 1) ++count;\nreturn count;", "return next((i for i, x in enumerate(v) if x != 1), len(v))"),
    ("opening_run", "std::size_t count = 0;\nwhile (count < v.size() && v[count] == v[0]) ++count;\nreturn count;", "return next((i for i, x in enumerate(v) if x != v[0]), len(v))"),
    ("count_of", "return number(std::count(v.begin(), v.end(), n));", "return v.count(n)"),
    ("item", "return n < v.size() ? v[static_cast<std::size_t>(n)] : no_answer();", "return v[n]"),
    ("any_odd", "return count_odd(v) > 0;", "return any(x % 2 == 1 for x in v)"),
    ("any_even", "return count_even(v) > 0;", "return any(x % 2 == 0 for x in v)"),
    ("all_equal", "return v.empty() || count_of(v, v[0]) == v.size();", "return len(set(v)) <= 1"),
    ("contains", "return std::find(v.begin(), v.end(), n) != v.end();", "{1} in {0}"),
    ("ascending", "std::sort(v.begin(), v.end());\nreturn v;", "sorted({0})"),
    ("multiplicities", "v = ascending(v);\nlist counts;\nfor (std::size_t i = 0; i < v.size(); ++i) {\n    if (i == 0 || v[i] != v[i - 1]) counts.push_back(0);\n    ++counts.back();\n}\nreturn counts;", "from collections import Counter\n\nreturn list(Counter(sorted(v)).values())"),
    ("distinct", "v = ascending(v);\nv.erase(std::unique(v.begin(), v.end()), v.end());\nreturn v;", "sorted(set({0}))"),
    ("nonzero", "v.erase(std::remove(v.begin(), v.end(), number(0)), v.end());\nreturn v;", "return [x for x in v if x > 0]"),
    ("odd_places", "list kept;\nfor (std::size_t i = 0; i < v.size(); i += 2) kept.push_back(v[i]);\nreturn kept;", "return v[::2]"),
    ("even_places", "list kept;\nfor (std::size_t i = 1; i < v.size(); i += 2) kept.push_back(v[i]);\nreturn kept;", "return v[1::2]"),
    ("odd_places_from_end", "return odd_places(list(v.rbegin(), v.rend()));", "return v[::-2]"),
    ("backwards", "return list(v.rbegin(), v.rend());", "return v[::-1]"),
    ("but_first", "if (!v.empty()) v.erase(v.begin());\nreturn v;", "return v[1:]"),
    ("but_last", "if (!v.empty()) v.pop_back();\nreturn v;", "return v[:-1]"),
    ("gaps", "for (std::size_t i = v.size(); i > 1; --i) v[i - 1] = difference(v[i - 1], v[i - 2]);\nreturn v;", "return [abs(x - y) for x, y in zip(v, [0] + v)]"),
    ("less_index", "for (std::size_t i = 0; i < v.size(); ++i) v[i] = minus(v[i], i);\nreturn v;", "return [minus(x, i) for i, x in enumerate(v)]"),
    ("indices_of_odd", "list places;\nfor (std::size_t i = 0; i < v.size(); ++i)\n    if (v[i] % 2 == 1) places.push_back(i);\nreturn places;", "return [i for i, x in enumerate(v) if x % 2 == 1]"),
    ("column_sums", "list sums(1);\nfor (number x : v)\n    for (std::size_t bit = 0; x > 0; x /= 2, ++bit) {\n        if (bit == sums.size()) sums.push_back(0);\n        sums[bit] += x % 2;\n    }\nreturn sums;", "return [sum(x >> bit & 1 for x in v) for bit in range(max(v + [1]).bit_length())]"),
];
