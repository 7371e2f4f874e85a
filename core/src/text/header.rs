//! What a header says about the columns below it.

use super::interface::Layout;
use super::line::{Line, cells, pattern};
use crate::error::{Result, error};
use crate::words::quoted;

/// The usual names of a column of row numbers, in lower case and without a final period.
const INDEX_NAMES: &str = "id,idx,index,level_0,rowid,rowname,rownames,row.names,nr,n°,nº,№,s/n,\
    s.no,sl.no,stt,序号,序號,编号,編號,番号,번호,номер";
/// More such names. They also open titles, so they count only as the first of several cells.
const INDEX_WORDS: &str = "no,case,test,testcase,test case,game,round,line,name,label";

/// A line above the first number.
#[derive(Clone, Default)]
pub(super) struct Title {
    pub(super) line: u64,
    pub(super) text: String,
}

impl Title {
    /// Programs write no space after a comma, so such a title may have cells only by chance.
    fn is_sentence(&self) -> bool {
        self.text.contains(", ")
    }
}

/// The last title, seen as the names of the first row's columns.
pub(super) struct Header<'a> {
    title: &'a Title,
    pub(super) names: Vec<&'a str>,
    /// The delimiter that it shares with the row. Without one, each word is a name.
    pub(super) delimiter: Option<char>,
    /// It has a cell for each column.
    pub(super) fits: bool,
    /// It has one cell fewer than the row, as when R leaves the row numbers without a name.
    pub(super) is_one_short: bool,
}

impl<'a> Header<'a> {
    pub(super) fn new(title: &'a Title, row: &Line) -> Self {
        let delimiter = row.delimiter.filter(|&c| title.text.contains(c));
        let (mut names, columns) = (cells(&title.text, delimiter, 0), row.cells(delimiter));
        if row.options.index == Some(true) && names.len() > columns.len() {
            names.remove(0);
        }
        let width = |cells: &[&str]| pattern(cells).trim_end().len();
        let fits = names.len() == columns.len() || width(&names) == width(&columns);
        Self {
            is_one_short: !fits && names.len() + 1 == columns.len() && !row.tokens[0].in_list,
            title,
            names,
            delimiter,
            fits,
        }
    }

    /// Refuses a column that the header does not name as heaps. `above` is the title before it.
    pub(super) fn check(&self, row: &Line, above: &Title) -> Result<()> {
        let (names, layout) = (&self.names, row.layout);
        let refuse = |cause: String| Err(error!(InvalidInput, "line {}: {cause}", self.title.line));
        for (place, name) in names.iter().enumerate() {
            let sign = match place {
                0 if row.options.index == Some(false) => continue,
                0 if self.leaves_first_unnamed(row) => "a column has no name".to_owned(),
                _ if self.names_index(place, row) => format!("a column is named {}", quoted(name)),
                _ => continue,
            };
            let advice = match (place, row.options.index) {
                (0, None) if layout.is_by_line() => layout.index_advice(),
                _ => "remove it, or rename it if it holds heaps",
            };
            return refuse(format!("{sign}, so it may number the rows; {advice}"));
        }
        if layout.has_answers() && *names == ["heap", "grundy", "winner"] {
            return refuse("this table has two answers a row; keep one, as with cut -f1,3".into());
        }
        // If two lines both look like the header, the second may be a row with words for numbers.
        let is_second = above.line + 1 == self.title.line
            && !above.text.contains([':', '=', '`'])
            && !above.is_sentence()
            && pattern(&cells(&above.text, self.delimiter, 0)) == pattern(names);
        let has_cells = self.delimiter.is_some() || names.len() == 1;
        if is_second && has_cells && self.fits && layout != Layout::Contest {
            let text = quoted(self.title.text.trim());
            return refuse(format!(
                "{text} is not a number; if it is the header, start the line above it with \"# \""
            ));
        }
        Ok(())
    }

    fn leaves_first_unnamed(&self, row: &Line) -> bool {
        let indent = |cells: &[&str]| cells.iter().take_while(|cell| cell.is_empty()).count();
        let is_further_in = indent(&self.names) > indent(&row.cells(self.delimiter));
        let is_missing = self.is_one_short && row.layout.is_by_line() && !self.title.is_sentence();
        match self.delimiter {
            // A tab may also indent a title.
            Some('\t') => is_missing || (is_further_in && (self.fits || row.goes_on)),
            Some(_) => is_missing || is_further_in,
            None => is_missing && self.title.text.starts_with(' ') && !row.text.starts_with("  "),
        }
    }

    fn names_index(&self, place: usize, row: &Line) -> bool {
        let (name, count) = (self.names[place], self.names.len());
        match (place, self.delimiter) {
            _ if count == 1 => false,
            // A row and a column are the heaps of a game on a board.
            (0, Some(_)) if is_among(name, "row") => count > 2,
            (0, Some(_)) => is_index_name(name) || is_among(name, INDEX_WORDS),
            (0, None) => count <= row.tokens.len() && is_index_name(name),
            (_, delimiter) => delimiter.is_some() && is_index_name(name),
        }
    }
}

pub(super) fn is_index_name(name: &str) -> bool {
    let lower = name.to_lowercase();
    is_among(name, INDEX_NAMES)
        || lower.starts_with("unnamed: 0")
        || ["_id", " id", "#"].iter().any(|end| lower.ends_with(end))
}

fn is_among(name: &str, list: &str) -> bool {
    let name = name.trim_end_matches('.').to_lowercase();
    list.split(',').any(|known| known == name)
}
