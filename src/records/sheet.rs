//! Reads the rows of a CSV file as spreadsheets save it.

use std::io::{Chain, Cursor, Read};

use csv::{ByteRecord, Reader, ReaderBuilder, Terminator};

use crate::text::{Decoded, decode};

pub const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// Stands on a line of its own after the input, where only a quote that is never closed takes it into a row.
const END: u8 = 0x1e;

/// How a file parts its cells and its rows.
#[derive(Clone, Copy)]
pub struct Dialect {
    separator: u8,
    line_end: u8,
}

impl Dialect {
    pub fn new(separator: u8, start: &[u8]) -> Self {
        Self { separator, line_end: if start.contains(&b'\n') || !start.contains(&b'\r') { b'\n' } else { b'\r' } }
    }

    pub fn rows<R: Read>(self, input: R) -> Rows<R> {
        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(self.separator).terminator(Terminator::Any(self.line_end));
        Rows { reader: builder.from_reader(input.chain(Cursor::new([self.line_end, END]))) }
    }
}

/// One row with something in it. Its cells are trimmed.
pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, column: usize) -> Option<&str> {
        self.cells.get(column).map(String::as_str).filter(|cell| !cell.is_empty())
    }
}

pub struct Rows<R> {
    reader: Reader<Chain<R, Cursor<[u8; 2]>>>,
}

impl<R: Read> Rows<R> {
    fn read(&mut self) -> Result<Option<Row>, String> {
        let mut record = ByteRecord::new();
        let is_read = self.reader.read_byte_record(&mut record).map_err(|cause| format!("cannot read it: {cause}"))?;
        if !is_read || record.as_slice() == [END] {
            return Ok(None);
        }
        let (end, inner) = (self.reader.position(), record.as_slice().iter().filter(|&&byte| byte == b'\n').count());
        let is_open = record.as_slice().ends_with(&[END]);
        // The reader counts only line feeds, and has passed the one that ends the row.
        let line = (end.line() as usize - inner - usize::from(!is_open)).max(end.record() as usize);
        if is_open {
            return Err(format!(
                "line {line} opens a quote that is never closed; close it, or double it within quotes"
            ));
        }
        let text = |cell| match decode(cell) {
            Decoded { text, damage: None } => Ok(text.trim().to_owned()),
            _ => Err(format!("line {line} is not valid text; save the file as CSV in UTF-8")),
        };
        Ok(Some(Row { line, cells: record.iter().map(text).collect::<Result<_, _>>()? }))
    }
}

impl<R: Read> Iterator for Rows<R> {
    type Item = Result<Row, String>;

    fn next(&mut self) -> Option<Self::Item> {
        let is_blank = |row: &Result<Row, _>| row.as_ref().is_ok_and(|row| row.cells.iter().all(String::is_empty));
        std::iter::from_fn(|| self.read().transpose()).find(|row| !is_blank(row))
    }
}

/// A small table. Each row has the number of its line, and is as wide as the header or wider.
pub struct Sheet {
    pub header: Vec<String>,
    pub rows: Vec<(usize, Vec<String>)>,
}

/// Reads the rows under the first one that `is_header` takes, by the separator which makes that one widest.
pub fn read_sheet(bytes: &[u8], is_header: impl Fn(&[String]) -> bool) -> Result<Sheet, String> {
    refuse_workbook(bytes)?;
    let text = decode(bytes).whole().map_err(|damage| format!("{damage}; save the file as CSV in UTF-8"))?;
    let headed = SEPARATORS.into_iter().rev().filter_map(|separator| {
        let mut rows = Dialect::new(separator, text.as_bytes()).rows(text.as_bytes());
        let header = rows.by_ref().map_while(Result::ok).find(|row| is_header(&row.cells))?;
        Some((header.cells, rows))
    });
    let (header, rows) = headed.max_by_key(|(header, _)| header.len()).ok_or("no row names the columns")?;
    let padded = |Row { line, mut cells }| {
        cells.resize(cells.len().max(header.len()), String::new());
        (line, cells)
    };
    Ok(Sheet { rows: rows.map(|row| row.map(padded)).collect::<Result<_, _>>()?, header })
}

/// Knows the files of Excel and LibreOffice by their first bytes.
pub fn refuse_workbook(start: &[u8]) -> Result<(), String> {
    match start {
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => Err("it is a workbook; save its sheet as CSV".into()),
        _ => Ok(()),
    }
}
