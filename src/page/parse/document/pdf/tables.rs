//! Mends the extractor's tables. It takes a row with an empty cell for the wrapped end of the row before, and so would
//! give one product two prices.

use std::collections::HashMap;

use lopdf::Document;
use pdf_inspector::TextItem;
use pdf_inspector::extractor::ItemType;
use pdf_inspector::structure_tree::{StructTable, StructTableCell, StructTree};

pub type Rows = Vec<Vec<String>>;
type Cell<'p> = Vec<&'p TextItem>;

/// Pieces of text whose baselines differ by less, in points, are on one line.
const SAME_LINE: f32 = 2.0;

/// The tables that the PDF itself declares.
pub fn tagged(document: &Document) -> Vec<StructTable> {
    StructTree::from_doc(document).map(|tree| tree.extract_tables(&document.get_pages())).unwrap_or_default()
}

/// What one page tells of its tables.
pub struct Tables<'p> {
    declared: Vec<Rows>,
    /// From the top down, and each from the left.
    lines: Vec<Vec<&'p TextItem>>,
}

impl<'p> Tables<'p> {
    pub fn of(page: u32, items: &'p [TextItem], tagged: &[StructTable]) -> Self {
        let is_text = |item: &&TextItem| matches!(item.item_type, ItemType::Text) && !item.text.trim().is_empty();
        let mut texts: Vec<&TextItem> = items.iter().filter(is_text).collect();
        let mut marked: HashMap<i64, Vec<&TextItem>> = HashMap::new();
        for &item in &texts {
            item.mcid.into_iter().for_each(|mark| marked.entry(mark).or_default().push(item));
        }
        let pieces = |cell: &StructTableCell| -> Cell {
            let marks = cell.mcids.iter().filter(|(_, own)| *own == page);
            marks.filter_map(|(mark, _)| marked.get(mark)).flatten().copied().collect()
        };
        let grid = |table: &StructTable| {
            let rows = table.rows.iter().map(|row| row.cells.iter().map(pieces).collect::<Vec<_>>());
            in_columns(&rows.filter(|row| row.iter().any(|cell| !cell.is_empty())).collect::<Vec<_>>())
        };
        let declared = tagged.iter().filter_map(grid).collect();

        texts.sort_by(|a, b| b.y.total_cmp(&a.y));
        let mut lines: Vec<_> = texts.chunk_by(|a, b| a.y - b.y < SAME_LINE).map(<[_]>::to_vec).collect();
        lines.iter_mut().for_each(|line| line.sort_by(|a, b| a.x.total_cmp(&b.x)));
        Self { declared, lines }
    }

    /// The cells in one of the extractor's rows. It does not escape a bar in their text.
    pub fn cells(&self, row: &str) -> Vec<String> {
        let row = row.strip_prefix('|').unwrap_or(row);
        let mut row = row.strip_suffix('|').unwrap_or(row).to_owned();
        for text in self.lines.iter().flatten().map(|item| item.text.trim()).filter(|text| text.len() > 2) {
            if text.contains('|') {
                row = row.replace(text, &text.replace('|', "\0"));
            }
        }
        row.split('|').map(|cell| cell.replace('\0', "|")).collect()
    }

    pub fn mended(&self, rows: Rows) -> Rows {
        let own = letters(&rows);
        match self.declared.iter().find(|declared| letters(declared) == own) {
            Some(declared) => declared.clone(),
            None => rows.into_iter().flat_map(|row| self.parted(&row).unwrap_or_else(|| vec![row])).collect(),
        }
    }

    /// The lines of a row as rows, if one of its cells has a number on each. A number does not wrap.
    fn parted(&self, row: &[String]) -> Option<Rows> {
        if !row.iter().any(|cell| cell.contains(' ') && cell.split(' ').filter(|word| is_number(word)).count() > 1) {
            return None;
        }
        let lines = (0..self.lines.len()).find_map(|first| dealt(row, &self.lines[first..]))?;
        let is_of_numbers = |column: usize| lines.iter().all(|line| is_number(&line[column]));
        (0..row.len()).any(is_of_numbers).then_some(lines)
    }
}

/// A row may leave out its empty cells, or have one that spans. Then each cell goes under the column that it stands in.
fn in_columns(rows: &[Vec<Cell>]) -> Option<Rows> {
    let extent = |cell: &Cell| {
        let widen = |(left, right): (f32, f32), item: &&TextItem| (left.min(item.x), right.max(item.x + item.width));
        cell.iter().fold((f32::MAX, f32::MIN), widen)
    };
    let width = rows.iter().map(Vec::len).max()?;
    let full = rows.iter().rfind(|row| row.len() == width && row.iter().all(|cell| !cell.is_empty()));
    let placed = |row: &Vec<Cell>| {
        if row.len() == width {
            return Some(row.iter().map(|cell| joined(cell.iter().copied())).collect());
        }
        let (columns, mut cells, mut free) = (full?, vec![String::new(); width], 0);
        for cell in row.iter().filter(|cell| !cell.is_empty()) {
            let (left, right) = extent(cell);
            let gap = |column: usize| {
                let (start, end) = extent(&columns[column]);
                (start - right).max(left - end).max(0.0)
            };
            let column = (free..width).min_by(|&a, &b| gap(a).total_cmp(&gap(b)))?;
            (cells[column], free) = (joined(cell.iter().copied()), column + 1);
        }
        Some(cells)
    };
    rows.iter().map(placed).collect()
}

/// Digits with at most a sign or a unit beside them.
fn is_number(text: &str) -> bool {
    text.contains(char::is_numeric) && text.chars().filter(|letter| letter.is_alphabetic()).count() <= 3
}

/// Deals the pieces of some lines to the cells whose text they are. None unless they make up just that row.
fn dealt(row: &[String], lines: &[Vec<&TextItem>]) -> Option<Rows> {
    let mut left: Vec<String> = row.iter().map(|cell| squeezed(cell)).collect();
    let (mut middles, mut rows) = (vec![None::<f32>; row.len()], Rows::new());
    for line in lines {
        let (mut cells, mut column) = (vec![Vec::new(); row.len()], 0);
        for &item in line {
            let (text, middle) = (squeezed(&item.text), item.x + item.width / 2.0);
            let distance = |place: usize| middles[place].map_or(0.0, |known: f32| (known - middle).abs());
            let fitting = (column..row.len()).filter(|&place| left[place].starts_with(&text));
            column = fitting.min_by(|&a, &b| distance(a).total_cmp(&distance(b)))?;
            left[column].drain(..text.len());
            middles[column].get_or_insert(middle);
            cells[column].push(item);
        }
        rows.push(cells.into_iter().map(|pieces| joined(pieces.into_iter())).collect());
        if left.iter().all(String::is_empty) {
            return Some(rows);
        }
    }
    None
}

fn joined<'p>(pieces: impl Iterator<Item = &'p TextItem>) -> String {
    let (mut text, mut last) = (String::new(), None::<&TextItem>);
    for piece in pieces {
        let touches = |last: &TextItem| (piece.x - last.x - last.width).abs() < piece.font_size * 0.15;
        text.extend(last.filter(|last| !touches(last)).map(|_| ' '));
        match piece.baseline_shift {
            shift if shift > 0.0 => text += &format!("<sup>{}</sup>", piece.text),
            shift if shift < 0.0 => text += &format!("<sub>{}</sub>", piece.text),
            _ if piece.is_strikeout => text += &format!("<s>{}</s>", piece.text),
            _ => text += &piece.text,
        }
        last = Some(piece);
    }
    text.trim().to_owned()
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

/// All letters and digits of a table, in an order that does not depend on its shape.
fn letters(rows: &Rows) -> Vec<char> {
    let cells = rows.iter().flatten().map(|cell| cell.replace("<u>", "").replace("</u>", ""));
    let mut letters: Vec<char> = cells.collect::<String>().chars().filter(|letter| letter.is_alphanumeric()).collect();
    letters.sort_unstable();
    letters
}
