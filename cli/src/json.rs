//! JSON output, one object a line. Lists are written straight from their slices.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

/// Past this, readers that hold numbers as doubles round them without a word.
const LARGEST_SAFE: u64 = (1 << 53) - 1;

pub enum Json<'a> {
    Null,
    Bool(bool),
    /// A number where every reader keeps it exact, else a string of its digits.
    Number(u64),
    /// As `Number`, for one that may be negative.
    Signed(i128),
    Numbers(&'a [u64]),
    Text(&'a str),
    Object(&'a [(&'a str, Json<'a>)]),
}

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Null => to.serialize_none(),
            Self::Bool(value) => to.serialize_bool(value),
            Self::Number(value @ ..=LARGEST_SAFE) => to.serialize_u64(value),
            Self::Number(value) => to.collect_str(&value),
            Self::Signed(value) if value.unsigned_abs() <= LARGEST_SAFE.into() => {
                to.serialize_i64(value as i64)
            }
            Self::Signed(value) => to.collect_str(&value),
            Self::Numbers(values) => to.collect_seq(values.iter().copied().map(Self::Number)),
            Self::Text(text) => to.serialize_str(text),
            Self::Object(fields) => to.collect_map(fields.iter().map(|(key, value)| (key, value))),
        }
    }
}

pub fn write_line(out: &mut impl Write, fields: &[(&str, Json)]) -> io::Result<()> {
    serde_json::to_writer(&mut *out, &Json::Object(fields))?;
    out.write_all(b"\n")
}
