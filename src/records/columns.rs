//! Makes rows of records.

use serde_json::{Map, Value};

use super::cell::{csv_line, text_of};

/// In a path, every position of a list.
const EACH: &str = "*";
/// Where an extraction keeps its data.
const DATA: [&str; 2] = ["output", "data"];

#[derive(Clone, Debug)]
pub struct Column {
    name: String,
    /// Keys and positions, from the top of a record.
    path: Vec<String>,
}

impl Column {
    /// `path` is joined by dots, as in `output.data.items.*.price`.
    pub fn new(name: &str, path: &str) -> Self {
        Self { name: name.into(), path: path.split('.').map(String::from).collect() }
    }

    /// A column of a page's tables, whose heading may hold dots.
    pub fn of_tables(heading: &str) -> Self {
        let path = DATA.into_iter().chain([EACH, &heading.to_lowercase()]).map(String::from).collect();
        Self { name: heading.into(), path }
    }

    /// The path of the outermost list whose entries' fields it reads.
    fn list(&self) -> Option<&[String]> {
        let at = self.path.iter().position(|key| key == EACH)?;
        (at + 1 < self.path.len() || self.path[..at] == DATA).then(|| &self.path[..at])
    }
}

/// The columns of a CSV table. Where they read one list, each of its entries makes a row.
#[derive(Clone, Debug)]
pub struct Columns {
    columns: Vec<Column>,
    list: Option<Vec<String>>,
    /// The data is a page's tables.
    of_tables: bool,
}

impl Columns {
    pub fn new(columns: Vec<Column>, of_tables: bool) -> Self {
        let mut lists = columns.iter().filter_map(Column::list);
        let list = lists.next().filter(|first| lists.all(|other| other == *first)).map(Vec::from);
        Self { columns, list, of_tables }
    }

    /// Whether a column holds this key of the record.
    pub fn shows(&self, key: &str) -> bool {
        self.columns.iter().any(|column| column.path == [key])
    }

    pub fn header(&self) -> String {
        csv_line(self.columns.iter().map(|column| &column.name))
    }

    /// A record whose list is empty makes one row, unless that would be blank.
    pub fn rows(&self, record: &Value) -> String {
        let found = self.list.as_ref().and_then(|list| at(record, list).into_iter().next()?.as_array());
        let table_rows = found.filter(|_| self.of_tables).map(|tables| self.rows_of_tables(tables));
        let entries = table_rows.as_ref().or(found).map_or(&[][..], Vec::as_slice);
        let row = |entry: &Value| -> Vec<String> {
            let cell = |column: &Column| match &self.list {
                Some(list) if column.list().is_some() => joined(at(entry, &column.path[list.len() + 1..])),
                _ => joined(at(record, &column.path)),
            };
            self.columns.iter().map(cell).collect()
        };
        match entries {
            [] => Some(row(&Value::Null))
                .filter(|row| row.iter().any(|cell| !cell.is_empty()))
                .map(csv_line)
                .unwrap_or_default(),
            entries => entries.iter().map(|entry| csv_line(row(entry))).collect(),
        }
    }

    /// The rows of the tables that have the most of the chosen headings, as objects.
    fn rows_of_tables(&self, tables: &[Value]) -> Vec<Value> {
        let items = |list: &Value| list.as_array().cloned().unwrap_or_default();
        let headings = |table: &Value| -> Vec<_> {
            items(&table["columns"]).iter().map(|own| text_of(own).to_lowercase()).collect()
        };
        let is_chosen =
            |heading: &&String| self.columns.iter().any(|column| column.path.get(DATA.len() + 1) == Some(heading));
        let fit = |table: &Value| headings(table).iter().filter(is_chosen).count();
        let best = tables.iter().map(fit).max().filter(|&best| best > 0);
        let rows = tables.iter().filter(|table| Some(fit(table)) == best).flat_map(|table| {
            let headings = headings(table);
            let object = move |row| headings.iter().cloned().zip(items(&row)).collect::<Map<_, _>>().into();
            items(&table["rows"]).into_iter().map(object)
        });
        rows.collect()
    }
}

/// The values at a path. A key may itself hold dots.
fn at<'v>(value: &'v Value, path: &[String]) -> Vec<&'v Value> {
    let Some((key, rest)) = path.split_first() else { return vec![value] };
    match value {
        Value::Array(items) if key == EACH => items.iter().flat_map(|item| at(item, rest)).collect(),
        Value::Array(items) => {
            key.parse().ok().and_then(|index: usize| items.get(index)).map(|item| at(item, rest)).unwrap_or_default()
        }
        _ => (1..=path.len())
            .find_map(|length| Some(at(value.get(path[..length].join("."))?, &path[length..])))
            .unwrap_or_default(),
    }
}

fn joined(values: Vec<&Value>) -> String {
    match values[..] {
        [only] => text_of(only),
        _ => text_of(&values.into_iter().cloned().collect()),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn one_list_makes_rows_and_several_stay_in_their_cells() {
        let record =
            json!({"url": "u", "items": [{"name": "Mug", "tags": ["a", "b"]}, {"no.": 2}], "faq": [{"q": "Why"}]});
        let rows = |paths: &[&str]| {
            Columns::new(paths.iter().map(|path| Column::new(path, path)).collect(), false).rows(&record)
        };
        assert_eq!(rows(&["url", "items.*.name", "items.*.tags.*", "items.*.no."]), "u,Mug,a | b,\nu,,,2\n");
        assert_eq!(rows(&["items.*.name", "faq.*.q", "items.1.no."]), "Mug,Why,2\n");
        assert_eq!([rows(&["url", "none.*.name"]), rows(&["none.*.name"])], ["u,\n", ""]);
    }
}
