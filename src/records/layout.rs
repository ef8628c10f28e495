//! Finds the separator, the header and the column of addresses in the first rows of a list.

use super::job::{Entry, Job, address_in};
use super::sheet::{Dialect, Row, SEPARATORS};
use crate::text::clip;

/// No text holds it, so a row stays one cell.
const NO_SEPARATOR: u8 = 0x1f;

pub struct Layout {
    pub dialect: Dialect,
    /// Up to this line stand the title and the header.
    pub header_line: usize,
    url: Option<usize>,
    id: Option<usize>,
    file: Option<usize>,
}

impl Layout {
    /// Nothing, if no row names a page.
    pub fn of(start: &[u8]) -> Result<Option<Self>, String> {
        let separators = SEPARATORS.into_iter().rev().chain([NO_SEPARATOR]);
        let trials = separators.filter_map(|separator| Trial::new(Dialect::new(separator, start), start));
        trials.max_by_key(Trial::fit).map(Trial::layout).transpose()
    }

    pub fn entry(&self, row: &Row) -> Entry {
        let (line, cell) = (row.line, |column: Option<usize>| row.cell(column?));
        let url = cell(self.url).map(|written| {
            address_in(written).ok_or_else(|| {
                let written = clip(written, 80);
                format!("line {line} has {written:?} in place of an address; write one as https://example.com/page")
            })
        });
        let job = url.transpose().and_then(|url| match (cell(self.file), url) {
            (Some(file), url) => Ok(Job::File(file.into(), url)),
            (None, Some(url)) => Ok(Job::Address(url)),
            (None, None) => Err(format!("line {line} has no address; add one, or delete the row")),
        });
        Entry { line, id: cell(self.id).map(Into::into), job }
    }
}

/// The first rows, as one separator parts them.
struct Trial {
    dialect: Dialect,
    header: Option<Row>,
    rows: Vec<Row>,
}

impl Trial {
    fn new(dialect: Dialect, start: &[u8]) -> Option<Self> {
        let mut above: Vec<Row> = dialect.rows(start).map_while(Result::ok).filter(|row| !is_comment(row)).collect();
        let keyed = above.iter().position(|row| column(row, "url").or(column(row, "file")).is_some());
        let first = above.iter().position(|row| addresses(row).next().is_some());
        // A title may hold an address too, but the rows of a table are as wide as its header.
        let is_header =
            |&at: &usize| first.is_none_or(|first| at < first || filled(&above[at]) != filled(&above[first]));
        if let Some(at) = keyed.filter(is_header).or(keyed.filter(|&at| column(&above[at], "url").is_some())) {
            let rows = above.split_off(at + 1);
            return Some(Self { dialect, header: above.pop(), rows });
        }
        let rows = above.split_off(first?);
        // Of rows that are equally wide, a title comes before a lone heading, and a header before a row with no address.
        let widest = above.iter().map(filled).max().unwrap_or_default();
        let at = above.iter().position(|row| widest > 1 && filled(row) == widest).map_or(above.len(), |at| at + 1);
        above.truncate(at);
        Some(Self { dialect, header: above.pop(), rows })
    }

    fn named(&self, key: &str) -> Option<usize> {
        column(self.header.as_ref()?, key)
    }

    /// A comma may as well be part of an address, so it takes a header or a clear gain to part rows by it.
    fn fit(&self) -> impl Ord + use<> {
        let width = self.header.as_ref().map_or(0, |header| header.cells.len());
        let with_address = self.rows.iter().filter(|row| addresses(row).next().is_some()).count();
        let even = self.rows.iter().filter(|row| row.cells.len() == width).count();
        (self.named("url").or(self.named("file")).is_some(), with_address, even, width)
    }

    fn layout(self) -> Result<Layout, String> {
        let (id, file) = (self.named("id"), self.named("file"));
        let url = match self.named("url") {
            Some(url) => Some(url),
            None => self.only_column_of_addresses(file)?,
        };
        Ok(Layout { dialect: self.dialect, header_line: self.header.map_or(0, |header| header.line), url, id, file })
    }

    /// A whole address outranks a bare host, which may be a shop's name.
    fn only_column_of_addresses(&self, file: Option<usize>) -> Result<Option<usize>, String> {
        let all = || self.rows.iter().flat_map(addresses).filter(|(column, _)| Some(*column) != file);
        let has_whole = all().any(|(_, cell)| cell.contains("://"));
        let mut columns = all().filter(|(_, cell)| cell.contains("://") == has_whole).map(|(column, _)| column);
        let Some(first) = columns.next() else { return Ok(None) };
        let name = |column: usize| {
            let heading = self.header.as_ref().and_then(|header| header.cell(column));
            heading.map_or_else(|| (column + 1).to_string(), |heading| format!("{:?}", clip(heading, 40)))
        };
        match columns.find(|&other| other != first) {
            Some(other) => Err(format!(
                "the columns {} and {} both hold addresses; give the one to open the heading `url`",
                name(first),
                name(other)
            )),
            None => Ok(Some(first)),
        }
    }
}

pub fn is_comment(row: &Row) -> bool {
    row.cells[0].starts_with('#') && row.cells[1..].iter().all(String::is_empty)
}

fn filled(row: &Row) -> usize {
    row.cells.iter().filter(|cell| !cell.is_empty()).count()
}

/// The column that a header names as a job's key.
fn column(header: &Row, key: &str) -> Option<usize> {
    header.cells.iter().position(|cell| cell.eq_ignore_ascii_case(key))
}

/// The cells that are one address, and not the start of a row that another separator parts.
fn addresses(row: &Row) -> impl Iterator<Item = (usize, &str)> {
    let is_whole = |cell: &str| {
        let ends_or_leads_on = |part: &str| part.is_empty() || part.starts_with("http");
        !cell.contains('"') && !cell.split([',', ';', '|']).skip(1).any(ends_or_leads_on)
    };
    row.cells
        .iter()
        .map(String::as_str)
        .enumerate()
        .filter(move |(_, cell)| address_in(cell).is_some() && is_whole(cell))
}
