//! Writes the lines of a watch: as text, JSON or CSV, to standard output or the end of a file.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde_json::json;

use super::{Arguments, sheet};
use crate::cli::{Failure, print};
use crate::records::Columns;
use crate::text::printable;
use crate::watch::{Line, Watched};

const JSON_ENDINGS: [&str; 3] = ["json", "jsonl", "ndjson"];

pub enum Form {
    Text,
    Json,
    Csv(Columns),
}

pub fn form(arguments: &Arguments, watched: &Watched) -> Result<Form, Failure> {
    let out = arguments.out.as_deref();
    let ending = out.and_then(Path::extension).unwrap_or_default();
    let csv = || sheet::columns(&arguments.table.columns, watched).map(Form::Csv);
    match arguments.format.as_deref().or(arguments.json.then_some("json")) {
        Some("csv") => csv(),
        Some(other) if arguments.table.is_csv(None) => {
            Err(Failure::Usage(format!("--csv and --columns write CSV, not {other}; leave out one")))
        }
        Some("json") => Ok(Form::Json),
        None if arguments.table.is_csv(out) => csv(),
        None if JSON_ENDINGS.iter().any(|json| ending.eq_ignore_ascii_case(json)) => Ok(Form::Json),
        _ => Ok(Form::Text),
    }
}

pub struct Sink {
    form: Form,
    file: Option<(PathBuf, File)>,
    /// What goes before the next line: a header, or the end of a line that was left open.
    due: String,
}

impl Sink {
    pub fn open(form: Form, out: Option<&Path>, state: Option<&Path>) -> Result<Self, Failure> {
        let header = if let Form::Csv(columns) = &form { columns.header() } else { String::new() };
        let Some(path) = out.filter(|path| *path != "-") else { return Ok(Self { form, file: None, due: header }) };
        let unfit = |why: &dyn std::fmt::Display| Failure::Job(format!("--out {}: {why}", path.display()));
        let mut file =
            File::options().read(true).append(true).create(true).open(path).map_err(|cause| unfit(&cause))?;
        if state
            .and_then(|state| state.canonicalize().ok())
            .is_some_and(|state| path.canonicalize().is_ok_and(|out| out == state))
        {
            return Err(Failure::Usage("--out and --state name one file; give each its own".into()));
        }
        let due = match last_byte(&mut file).map_err(|cause| unfit(&cause))? {
            None => header,
            Some(_) if matches!(&form, Form::Csv(columns) if !has_header(path, columns)) => {
                let why =
                    format!("its header is not {}; name another file, or its columns with --columns", header.trim());
                return Err(unfit(&why));
            }
            Some(b'\n') => String::new(),
            Some(_) => "\n".into(),
        };
        Ok(Self { form, file: Some((path.to_owned(), file)), due })
    }

    pub fn write(&mut self, line: &Line) -> Result<(), Failure> {
        let text = std::mem::take(&mut self.due)
            + &match &self.form {
                Form::Text => line.text() + "\n",
                Form::Json => format!("{}\n", json!(line)),
                Form::Csv(columns) => columns.rows(&sheet::record(line)),
            };
        let Some((path, file)) = &mut self.file else { return print(&text) };
        // The line must be on disk before the state says that it was told. A pipe or a device has no disk.
        let written = file.write_all(printable(&text).as_bytes());
        let written = written.and_then(|()| if path.is_file() { file.sync_data() } else { Ok(()) });
        written.map_err(|cause| Failure::Job(format!("cannot write {}: {cause}", path.display())))
    }
}

fn last_byte(file: &mut File) -> std::io::Result<Option<u8>> {
    if file.metadata()?.len() == 0 {
        return Ok(None);
    }
    let mut last = [0];
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut last).map(|()| Some(last[0]))
}

/// A spreadsheet that saved the file may have changed its quotes and line ends.
fn has_header(path: &Path, columns: &Columns) -> bool {
    let own = columns.header();
    let header = |input: &mut dyn Read| csv::Reader::from_reader(input).headers().ok().cloned();
    File::open(path).is_ok_and(|mut file| header(&mut file) == header(&mut own.as_bytes()))
}
