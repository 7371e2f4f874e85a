//! For the usual slips, the nearest thing that works.

pub(super) const NO_TEXT: &str = "a rule has numbers and lists, but no text in quotes";
pub(super) const NO_INDENT: &str = "this line should be indented further than the one before";
pub(super) const NO_CHANGE: &str =
    "a list cannot be changed; put(a, i, value) gives a changed copy, and yield gives an option";
pub(super) const NO_CARRY: &str = "a loop cannot carry a value to its next pass or past its end; \
     yield each option, or use sum, min, max, any or all on a comprehension";

/// The hint for text that opens with a symbol of another language.
pub(super) fn for_symbol(text: &str) -> Option<&'static str> {
    Some(match text.as_bytes() {
        [b'/', b'/', ..] | [b'!', b'=', ..] => return None,
        [b'/', ..] => "`/` gives a fraction; write // to divide whole numbers",
        [b'&', b'&', ..] => "write `and` for `&&`",
        [b'|', b'|', ..] => "write `or` for `||`",
        [b'!', ..] => "write `not` for `!`",
        [b'?', ..] => "write `x if condition else y` for `condition ? x : y`",
        [b'=', b'<', ..] => "write <= for `=<`",
        [b'=', b'>', ..] => "write >= for `=>`, and a function as `lambda n: ...`",
        [b':', b'=', ..] => {
            "a rule has no `:=`; in a comprehension, write `for m in [value]` to name a value"
        }
        [b'.', b'.', ..] => "write range(a, b + 1) for the numbers from a to b",
        _ => match text.chars().next()? {
            '≤' => "write <= for `≤`",
            '≥' => "write >= for `≥`",
            '≠' => "write != for `≠`",
            '×' | '·' => "write * to multiply",
            '÷' => "write // to divide",
            '−' | '–' => "write a plain - to subtract",
            '²' | '³' => "write a power as n ** 2",
            _ => return None,
        },
    })
}

/// Why a token that starts with a digit is no number.
pub(super) fn for_number(text: &str) -> String {
    let is_whole = |part: &str| {
        !part.is_empty() && part.len() < 20 && part.bytes().all(|byte| byte.is_ascii_digit())
    };
    match text.split_once('e') {
        Some(("1", power)) if is_whole(power) => {
            format!("{text} is a float in Python; write 10**{power}")
        }
        Some((factor, power)) if is_whole(factor) && is_whole(power) => {
            format!("{text} is a float in Python; write {factor} * 10**{power}")
        }
        _ if text.contains("..") => "write range(a, b + 1) for the numbers from a to b".into(),
        _ if text.contains('.') => {
            "a rule has whole numbers only; write // to divide, and isqrt(n) for a square root"
                .into()
        }
        _ => "this is no number; write * between a number and a name, as in 2 * n".into(),
    }
}

/// The hint for a word of Python or of mathematics that rules do not have.
pub(super) fn for_word(word: &str) -> Option<&'static str> {
    Some(match word {
        "import" | "from" | "math" | "itertools" | "functools" => {
            "a rule needs no import and no module; call gcd, isqrt, product, combinations and reduce by their names"
        }
        "while" => "a rule has no `while`; write `for` over a range, with an `if`",
        "break" => "a rule has no `break`; end the range there, or put the condition in an `if`",
        "assert" | "raise" => {
            "say which positions may be asked in a clause, as in `; valid = lambda n: n >= 1`"
        }
        "lcm" => "write a * b // gcd(a, b) for the least common multiple",
        "factorial" | "prod" | "comb" => {
            "write a product as reduce(lambda total, x: total * x, items, 1)"
        }
        "permutations" => {
            "write product(a, repeat=2), and leave out the tuples that repeat an item"
        }
        "is" => "write == for `is`",
        "mod" => "write % for `mod`",
        "true" | "false" => "write True and False with capitals",
        "None" => "a rule has no None; a position with no move has the options []",
        "sqrt" => "write isqrt(n) for the square root, rounded down",
        "pow" => "write ** for a power",
        "int" | "floor" | "ceil" | "round" | "float" | "divmod" => {
            "every number is whole; a // b rounds down, (a + b - 1) // b rounds up, and a condition counts as 1 or 0"
        }
        "log" | "log2" => "write n.bit_length() for the number of binary digits",
        "str" => "write digits(n) for the decimal digits",
        "bin" => "write n.bit_count() for the number of binary ones, and n >> i & 1 for one digit",
        "map" | "filter" => "write a comprehension, such as [x + 1 for x in a if x > 0]",
        "print" | "input" | "open" => "a rule only lists the options of a position",
        ".append" | ".extend" | ".insert" | ".pop" | ".remove" | ".add" | ".copy" => NO_CHANGE,
        ".sort" | ".reverse" => {
            "a list cannot be changed; write sorted(a), or a[::-1] for its reverse"
        }
        _ => return None,
    })
}

/// Python's keywords, which cannot be names.
pub(super) fn is_keyword(word: &str) -> bool {
    const KEYWORDS: &str = "False None True and as assert async await break class continue def del elif else except \
        finally for from global if import in is lambda nonlocal not or pass raise return try while with yield";
    KEYWORDS.split(' ').any(|keyword| keyword == word)
}
