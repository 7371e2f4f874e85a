//! Standard output.

use std::io::{self, BufWriter, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use stonegames::Outcome;

use crate::progress::Bar;

/// The size of one read or write: a whole pipe, and well inside the cache.
pub const BUFFER: usize = 64 << 10;

/// A standard stream as a plain file. The standard library's own handles buffer a second time,
/// and hide the error of a descriptor that is open the wrong way.
#[cfg(unix)]
pub fn direct(stream: impl std::os::fd::AsFd) -> io::Result<std::fs::File> {
    stream.as_fd().try_clone_to_owned().map(Into::into)
}

#[cfg(not(unix))]
pub fn direct<Stream>(stream: Stream) -> io::Result<Stream> {
    Ok(stream)
}

/// The name of the winner, or `Draw`. Alice is the player to move.
pub fn winner(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win => "Alice",
        Outcome::Loss => "Bob",
        Outcome::Draw => "Draw",
    }
}

/// Buffered standard output, with the progress bar that must make way for it.
pub struct Output {
    writer: BufWriter<Screen>,
    pub bar: Bar,
    pub is_terminal: bool,
}

struct Screen {
    stream: Box<dyn Write>,
    /// The bar, where it shares a terminal with the stream.
    bar: Option<Bar>,
}

impl Output {
    pub fn open() -> io::Result<Self> {
        let (bar, is_terminal) = (Bar::new(), io::stdout().is_terminal());
        let screen = Screen {
            stream: Box::new(direct(io::stdout())?),
            bar: is_terminal.then(|| bar.clone()),
        };
        Ok(Self {
            writer: BufWriter::with_capacity(BUFFER / 2, screen),
            bar,
            is_terminal,
        })
    }

    /// The columns of the terminal, if this is one.
    pub fn width(&self) -> Option<usize> {
        let size = console::Term::stdout().size_checked();
        size.map(|(_, columns)| columns.into())
    }

    /// Whether this is a terminal that takes colours.
    pub fn is_coloured(&self) -> bool {
        self.is_terminal && AutoStream::choice(&io::stdout()) != ColorChoice::Never
    }

    /// `text` broken between words to fit a terminal, with continued lines indented.
    pub fn wrapped(&self, text: &str, indent: usize) -> String {
        let Some(width) = self.width().filter(|&width| width > 2 * indent) else {
            return text.to_owned();
        };
        let indent = " ".repeat(indent);
        let options = textwrap::Options::new(width)
            .word_splitter(textwrap::WordSplitter::NoHyphenation)
            .subsequent_indent(&indent);
        let lines: Vec<_> = text
            .lines()
            .map(|line| textwrap::fill(line, &options))
            .collect();
        lines.join("\n")
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        self.bar.clear();
    }
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl Write for Screen {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bar.iter().for_each(Bar::clear);
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}
