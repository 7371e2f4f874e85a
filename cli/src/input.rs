//! A file or standard input, by lines or in chunks.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::path::Path;

use stonegames::host::PositionStream;

use crate::failure::{Failure, Result, note};
use crate::output::{BUFFER, Output, direct};

/// A file or standard input.
pub struct Input {
    name: String,
    reader: BufReader<Box<dyn Read>>,
    /// The length of a regular file.
    size: Option<u64>,
    pub is_terminal: bool,
}

impl Input {
    /// No path, or `-`, is standard input.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let path = path.filter(|path| path.as_os_str() != "-");
        let name = path.map_or("standard input".to_owned(), |p| p.display().to_string());
        let failed = |cause| read_failure(&name, cause);
        let (stream, size): (Box<dyn Read>, _) = match path {
            Some(path) => {
                let file = File::open(path).map_err(failed)?;
                let size = file.metadata().ok().map(|about| about.len());
                (Box::new(file), size.filter(|&size| size > 0))
            }
            None => (Box::new(direct(io::stdin()).map_err(failed)?), None),
        };
        Ok(Self {
            name,
            reader: BufReader::with_capacity(BUFFER, stream),
            size,
            is_terminal: path.is_none() && io::stdin().is_terminal(),
        })
    }

    /// Hands `take` each chunk as soon as it arrives, and then an empty one for the end. Its
    /// answers are sent before more is awaited. A user at a terminal is told to type the `wanted`.
    pub fn each_chunk(
        mut self,
        wanted: &str,
        out: &mut Output,
        mut take: impl FnMut(&[u8], &mut Output) -> Result,
    ) -> Result {
        if self.is_terminal {
            note(format_args!("type {wanted}, and end with Ctrl-D"));
        }
        let mut done = 0;
        loop {
            let chunk = match self.reader.fill_buf() {
                Ok(chunk) => chunk,
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
                Err(cause) => return Err(read_failure(&self.name, cause)),
            };
            take(chunk, out)?;
            done += chunk.len() as u64;
            match self.size {
                Some(size) => out.bar.advance(done, size),
                None => out.bar.clear(),
            }
            out.flush()?;
            match chunk.len() {
                0 => return Ok(()),
                length => self.reader.consume(length),
            }
        }
    }

    /// Hands `take` the numbers of each line that `stream` finds. Its errors get the line's number.
    pub fn each_position(
        self,
        mut stream: PositionStream,
        wanted: &str,
        out: &mut Output,
        mut take: impl FnMut(&[u64], &mut Output) -> Result,
    ) -> Result {
        self.each_chunk(wanted, out, |chunk, out| {
            let read = match chunk {
                [] => stream.finish(),
                _ => stream.feed(chunk),
            };
            stream.take_notes().iter().for_each(note);
            stream.drain(|line, numbers| take(numbers, out).map_err(|why| why.at_line(line)))?;
            Ok(read?)
        })
    }

    /// The next line, or none at the end of the input.
    pub fn line(&mut self) -> Result<Option<Vec<u8>>> {
        const LONGEST: usize = 16 << 20;
        let mut line = Vec::new();
        let mut bounded = self.reader.by_ref().take(LONGEST as u64);
        match bounded.read_until(b'\n', &mut line) {
            Ok(0) => Ok(None),
            Ok(LONGEST) => Err(Failure::invalid("a line of the input is over 16 MiB long")),
            Ok(_) => Ok(Some(line)),
            Err(cause) => Err(read_failure(&self.name, cause)),
        }
    }
}

fn read_failure(name: &str, cause: io::Error) -> Failure {
    Failure::Io(format!("read {name}"), cause)
}
