//! Reads a list of pages as it comes: JSON Lines, one address on each line, or a spreadsheet's CSV.

use std::io::{BufRead, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::job::{self, Entry, address_in};
use super::layout::{Layout, is_comment};
use super::sheet::{Rows, SEPARATORS, refuse_workbook};
use crate::Limits;

/// A table's separator and columns are told from this much of it.
const TELLING_BYTES: u64 = 64 << 10;

type Input<'r> = Box<dyn BufRead + Send + 'r>;

/// An error ends the list. Nothing is read before it is asked for, so memory stays flat.
pub struct Jobs<'r> {
    state: State<'r>,
    /// Room for a page at the limit, with JSON's escapes.
    longest: usize,
}

enum State<'r> {
    Unread(Input<'r>),
    Lines { input: Input<'r>, number: usize },
    Table(Box<Rows<Input<'r>>>, Layout),
    Ended,
}

impl<'r> Jobs<'r> {
    pub fn new(input: impl Read + Send + 'r, limits: &Limits) -> Self {
        // A stream in UTF-16 must be decoded before it can be cut into lines.
        let input = BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input));
        Self { state: State::Unread(Box::new(input)), longest: limits.bytes.saturating_mul(2).max(1 << 20) }
    }

    fn read(&mut self) -> Result<Option<Entry>, String> {
        match &mut self.state {
            State::Unread(input) => {
                self.state = begin(std::mem::replace(input, Box::new(std::io::empty())))?;
                self.read()
            }
            State::Lines { input, number } => loop {
                let Some(line) = line_of(input, self.longest).map_err(unreadable)? else { return Ok(None) };
                *number += 1;
                if !says_nothing(&line) {
                    return Ok(Some(job::read(*number, &line)));
                }
            },
            State::Table(rows, layout) => {
                let row =
                    rows.find(|row| !row.as_ref().is_ok_and(|row| row.line <= layout.header_line || is_comment(row)));
                Ok(row.transpose()?.map(|row| layout.entry(&row)))
            }
            State::Ended => Ok(None),
        }
    }
}

impl Iterator for Jobs<'_> {
    type Item = Result<Entry, String>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().inspect_err(|_| self.state = State::Ended).transpose()
    }
}

/// A first line that is a job is answered without a look at the next, since its writer may be waiting.
fn begin(mut input: Input) -> Result<State, String> {
    let (mut start, mut first) = (Vec::new(), 0);
    while says_nothing(&start[first..]) {
        first = start.len();
        if input.by_ref().take(TELLING_BYTES - first as u64).read_until(b'\n', &mut start).map_err(unreadable)? == 0 {
            break;
        }
    }
    refuse_workbook(&start)?;
    let line = start[first..].trim_ascii();
    let is_address =
        !line.iter().any(|byte| SEPARATORS.contains(byte)) && str::from_utf8(line).ok().and_then(address_in).is_some();
    let mut layout = None;
    if !is_address && !line.starts_with(b"{") {
        input.by_ref().take(TELLING_BYTES - start.len() as u64).read_to_end(&mut start).map_err(unreadable)?;
        let is_json = start.split(|&byte| byte == b'\n').any(|line| line.trim_ascii().starts_with(b"{\""));
        layout = if is_json { None } else { Layout::of(&start)? };
    }
    let input: Input = Box::new(Cursor::new(start).chain(input));
    Ok(match layout {
        Some(layout) => State::Table(Box::new(layout.dialect.rows(input)), layout),
        None => State::Lines { input, number: 0 },
    })
}

fn says_nothing(line: &[u8]) -> bool {
    match line.trim_ascii() {
        // A spreadsheet's first heading may be `#`.
        [b'#', next, ..] if SEPARATORS.contains(next) => false,
        line => line.is_empty() || line.starts_with(b"#") && !line.contains(&b'\r'),
    }
}

/// An overlong line is cut, and so fails as a job.
fn line_of(input: &mut Input, longest: usize) -> std::io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    let read = input.by_ref().take(longest as u64).read_until(b'\n', &mut line)?;
    if read == longest && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok((read > 0).then_some(line))
}

fn unreadable(cause: std::io::Error) -> String {
    format!("cannot read it: {cause}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::records::Job;

    fn read(list: &str) -> Vec<String> {
        let told = |entry: Result<Entry, String>| match entry.and_then(|entry| Ok((entry.line, entry.job?))) {
            Ok((line, Job::Address(url))) => format!("{line} {url}"),
            Ok((line, Job::File(file, _))) => format!("{line} {}", file.display()),
            Ok(_) => "html".into(),
            Err(why) => why,
        };
        Jobs::new(list.as_bytes(), &Limits::default()).map(told).collect()
    }

    #[test]
    fn a_list_reads_the_same_however_it_was_saved() {
        for (list, lines) in [
            ("A\nB", [1, 2]),
            ("# Mugs\n\nA\n#https://example.com/old\nB\n", [3, 5]),
            ("A\rB\r", [1, 2]),
            ("\u{feff}URL\r\nA\r\n\r\nB\r\n", [2, 4]),
            ("Mugs, March\nLink\nA\nB\n", [3, 4]),
            ("name,url\nMug,A\n,\n\"Blue, \"\"large\"\"\nmug\",B", [2, 4]),
            ("sep=;\nPreise;;\n;;\nAdresse;Name;Preis\nA;Tasse;12,50\nB;Krug;9,00\n", [5, 6]),
            ("Source:,https://example.com/,\nShop,Url,Image\nMugs.com,A,https://example.com/a.png\nx,B,\n", [3, 4]),
            ("#,Shop,Link\n1,Mugs.com,A\n2,Jugs.com,B\n", [2, 3]),
            ("A\tMug\nB\tJug\n", [1, 2]),
            ("A,Blue mug\nB,Jug\n", [1, 2]),
            ("A,\nB,\n", [1, 2]),
            ("\"A\"\n\"B\"\n", [1, 2]),
            ("Link\nexample.com/a\n example.com/b \n", [2, 3]),
        ] {
            let place = |list: &str, letter: &str| {
                let address = format!("${{1}}https://example.com/{}", letter.to_lowercase());
                regex::Regex::new(&format!(r"(^|\W){letter}\b")).unwrap().replace(list, address).into_owned()
            };
            let wanted = [format!("{} https://example.com/a", lines[0]), format!("{} https://example.com/b", lines[1])];
            assert_eq!(read(&place(&place(list, "A"), "B")), wanted, "{list:?}");
        }
    }

    #[test]
    fn a_comma_stays_in_an_address_unless_the_list_is_a_table() {
        let list = "https://example.com/mug,1.html\nhttps://example.com/jug,2.html\n";
        assert_eq!(read(list), ["1 https://example.com/mug,1.html", "2 https://example.com/jug,2.html"]);
        assert_eq!(read(&format!("url\n{list}"))[0], "2 https://example.com/mug,1.html");
        assert_eq!(read(&format!("link,file\n{list}"))[0], "2 1.html");
    }

    #[test]
    fn what_is_unclear_is_named() {
        for (list, wanted) in [
            (
                "Page,Image\nhttps://example.com/a,https://example.com/a.png\n",
                "the columns \"Page\" and \"Image\" both",
            ),
            ("Name,Link\nMug,soon\nJug,https://example.com/b\n", "line 2 has \"soon\" in place of an address"),
            ("name,url\nMug,\n", "line 2 has no address"),
            ("url,name\nhttps://example.com/a,\"Mug\nhttps://example.com/b,Jug\n", "line 2 opens a quote"),
            ("PK\u{3}\u{4}", "it is a workbook"),
            ("Mug\nJug\n", "line 1 is not a job"),
        ] {
            assert!(read(list)[0].starts_with(wanted), "{list:?}: {:?}", read(list));
        }
    }
}
