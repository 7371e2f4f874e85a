//! Text that the library hands out.

use std::ffi::c_char;

use stonegames::{Error, Explanation, host};

/// A string.
pub struct stonegames_text {
    /// Its only NUL is its last character.
    terminated: String,
}

impl stonegames_text {
    /// A result, which may be as large as memory allows.
    pub(crate) fn new(mut text: String) -> Result<Self, Error> {
        text.try_reserve_exact(1)
            .map_err(|_| host::out_of_memory())?;
        text.push('\0');
        Ok(Self { terminated: text })
    }

    /// A few lines. A message may quote a NUL from the input, which would cut it short in C.
    pub(crate) fn short(text: &str) -> Self {
        let terminated = text.replace('\0', "\\0") + "\0";
        Self { terminated }
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.terminated[..self.terminated.len() - 1]
    }

    pub(crate) fn data(text: Option<&Self>) -> *const c_char {
        text.map_or(c"".as_ptr(), |text| text.terminated.as_ptr().cast())
    }
}

/// The characters of a text.
#[unsafe(no_mangle)]
pub extern "C" fn stonegames_text_data(text: Option<&stonegames_text>) -> *const c_char {
    stonegames_text::data(text)
}

/// The number of bytes before the closing NUL.
#[unsafe(no_mangle)]
pub extern "C" fn stonegames_text_length(text: Option<&stonegames_text>) -> usize {
    text.map_or(0, |text| text.as_str().len())
}

/// Frees a text.
#[unsafe(no_mangle)]
pub extern "C" fn stonegames_text_free(text: Option<Box<stonegames_text>>) {
    drop(text);
}

/// Who wins a game, and why.
pub struct stonegames_explanation {
    text: stonegames_text,
    proved: bool,
}

impl From<Explanation> for stonegames_explanation {
    fn from(explanation: Explanation) -> Self {
        Self {
            text: stonegames_text::short(explanation.text()),
            proved: explanation.proved(),
        }
    }
}

/// A few plain lines.
#[unsafe(no_mangle)]
pub extern "C" fn stonegames_explanation_text(
    explanation: Option<&stonegames_explanation>,
) -> *const c_char {
    stonegames_text::data(explanation.map(|explanation| &explanation.text))
}

/// Whether the text settles every heap. If not, a pattern in it is a conjecture.
#[unsafe(no_mangle)]
pub extern "C" fn stonegames_explanation_proved(
    explanation: Option<&stonegames_explanation>,
) -> bool {
    explanation.is_some_and(|explanation| explanation.proved)
}

/// Frees an explanation.
#[unsafe(no_mangle)]
pub extern "C" fn stonegames_explanation_free(explanation: Option<Box<stonegames_explanation>>) {
    drop(explanation);
}
