//! Writes values as CSV, so that a spreadsheet takes each for text or a number and none for a formula.

use serde_json::Value;

use crate::text::printable;

/// What starts a formula, also in the wide forms that some spreadsheets accept.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// A spreadsheet may part cells at any of these.
const NEED_QUOTES: [char; 6] = [',', ';', '\t', '"', '\n', '\r'];

/// One row, with its line's end.
pub fn csv_line(cells: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let line = cells.into_iter().map(|text| cell(text.as_ref())).collect::<Vec<_>>().join(",");
    // Readers pass over an empty line.
    if line.is_empty() { "\"\"\n".into() } else { line + "\n" }
}

/// A list of plain values is joined, and anything deeper stays JSON.
pub fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) if !items.iter().any(|item| item.is_object() || item.is_array()) => {
            items.iter().map(text_of).collect::<Vec<_>>().join(" | ")
        }
        other => other.to_string(),
    }
}

fn cell(text: &str) -> String {
    let text = printable(text);
    let start = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    let is_negative_number = start.starts_with('-') && start.parse::<f64>().is_ok_and(f64::is_finite);
    let guard = if start.starts_with(FORMULA_SIGNS) && !is_negative_number { "'" } else { "" };
    if text.contains(NEED_QUOTES) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}

#[cfg(test)]
mod tests {
    use super::csv_line;

    #[test]
    fn no_text_becomes_a_formula_and_numbers_stay_numbers() {
        assert_eq!(
            csv_line(["=1+1", "+1", "-1+2", "@A1", " =A1", "＝1", "-inf"]),
            "'=1+1,'+1,'-1+2,'@A1,' =A1,'＝1,'-inf\n"
        );
        assert_eq!(csv_line(["-5", "-0.25", "12.00", "a=b"]), "-5,-0.25,12.00,a=b\n");
        assert_eq!(csv_line(["\t=A1", "a;=A1", "a\",=A1", "\r=A1"]), "\"'\t=A1\",\"a;=A1\",\"a\"\",=A1\",\\u000d=A1\n");
    }
}
