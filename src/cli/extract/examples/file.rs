//! Reads a file of examples: a row for each, with its page in one of the columns.

use std::path::Path;

use serde_json::{Map, Value};

use super::Pages;
use crate::cli::source::is_address;
use crate::records::read_sheet;

/// The columns that name the page, if several could.
const PAGE_COLUMNS: [&str; 3] = ["page", "file", "url"];
const FORM: &str = r#"expected examples as in [{"url": "https://shop.example/teapot", "name": "Teapot"}]"#;

type Row = Map<String, Value>;

pub fn read(path: &Path) -> Result<Pages, String> {
    let bytes = std::fs::read(path).map_err(|cause| cause.to_string())?;
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    let is_json = bytes.trim_ascii_start().starts_with(b"[") || bytes.trim_ascii_start().starts_with(b"{");
    let is_data = ["json", "yaml", "yml"].iter().any(|own| ending == *own) || is_json && ending != "csv";
    let rows = if is_data { of_data(&bytes)? } else { of_sheet(&bytes)? };
    let locate = |cell: &Value| locate(cell.as_str()?.trim(), path);
    let has_pages = |name: &&String| rows.iter().all(|row| row.get(*name).and_then(locate).is_some());
    let rank =
        |name: &&String| PAGE_COLUMNS.iter().position(|own| name.eq_ignore_ascii_case(own)).unwrap_or(usize::MAX);
    let first = rows.first().ok_or("it has no example; give the names on the first line, and the values below")?;
    let column = first.keys().filter(has_pages).min_by_key(rank);
    if column.is_none()
        && let Some(name) = first
            .keys()
            .find(|name| rank(name) < usize::MAX && rows.iter().any(|row| row.get(*name).and_then(locate).is_some()))
    {
        return Err(format!("not every row has a whole address or a file under `{name}`"));
    }
    let mut pages = Pages::new();
    for row in &rows {
        let values = pages.entry(column.and_then(|column| locate(&row[column]))).or_default();
        let earlier = values.values().map(Vec::len).max().unwrap_or_default();
        for (name, value) in row.iter().filter(|(name, _)| Some(*name) != column) {
            let cells = values.entry(name.clone()).or_default();
            cells.resize(earlier, Value::Null);
            cells.push(value.clone());
        }
    }
    Ok(pages)
}

/// An address, or a file beside that of the examples or in the current folder.
fn locate(page: &str, examples: &Path) -> Option<String> {
    if is_address(page) && page.contains("://") {
        return Some(page.to_owned());
    }
    let file = [examples.parent()?.join(page), page.into()].into_iter().find(|file| file.is_file())?;
    file.to_str().map(String::from)
}

fn of_sheet(bytes: &[u8]) -> Result<Vec<Row>, String> {
    let sheet = read_sheet(bytes, |cells| cells.iter().all(|cell| !cell.contains("://")))?;
    let is_wide = |(_, cells): &&(usize, Vec<String>)| cells[sheet.header.len()..].iter().any(|cell| !cell.is_empty());
    if let Some((line, _)) = sheet.rows.iter().find(is_wide) {
        return Err(format!("line {line} has more cells than there are names; put a value with a comma in quotes"));
    }
    let row = |(_, cells): &(usize, Vec<String>)| {
        let named = sheet.header.iter().zip(cells).filter(|(name, _)| !name.trim().is_empty());
        named.map(|(name, cell)| (name.trim().to_owned(), cell.as_str().into())).collect()
    };
    Ok(sheet.rows.iter().map(row).collect())
}

fn of_data(bytes: &[u8]) -> Result<Vec<Row>, String> {
    let text = crate::text::decode(bytes).whole().map_err(|damage| format!("{damage}; save the file as UTF-8"))?;
    let rows = match serde_yaml::from_str(&text).map_err(|cause| cause.to_string())? {
        Value::Array(rows) => rows,
        // Each page with its values.
        Value::Object(pages) if pages.values().all(Value::is_object) => pages
            .into_iter()
            .map(|(page, values)| serde_json::json!({PAGE_COLUMNS[0]: page, "values": values}))
            .collect(),
        // As the tool takes them: each name with its value in each row.
        Value::Object(columns) if columns.values().all(Value::is_array) => {
            let count = columns.values().filter_map(Value::as_array).map(Vec::len).max().unwrap_or_default();
            (0..count).map(|row| columns.iter().map(|(name, cells)| (name, cells[row].clone())).collect()).collect()
        }
        one => vec![one],
    };
    // Values may stand under a key of any name beside their page.
    let flat = |(name, value)| if let Value::Object(values) = value { values } else { Row::from_iter([(name, value)]) };
    let row = |row| {
        if let Value::Object(row) = row { Ok(row.into_iter().flat_map(flat).collect()) } else { Err(FORM.to_owned()) }
    };
    rows.into_iter().map(row).collect()
}
