//! Writes small PDFs.

use std::io::Write;

/// Fills the page with a picture.
pub const SCAN: &str = "q 595 0 0 842 0 0 cm /Im Do Q ";

pub fn text(x: usize, y: usize, size: usize, words: &str) -> String {
    format!("BT /F {size} Tf {x} {y} Td ({words}) Tj ET\n")
}

/// Lines of running text, from near the top of a page.
pub fn prose(lines: &[&str]) -> String {
    lines.iter().enumerate().map(|(line, words)| text(72, 700 - 14 * line, 11, words)).collect()
}

/// A table with a box around each cell.
pub fn table(rows: &[[&str; 3]]) -> String {
    let cell = |row: usize, column: usize| {
        let (x, y) = (72 + 120 * column, 600 - 24 * row);
        format!("{x} {y} 120 24 re S\n{}", text(x + 6, y + 8, 11, rows[row][column]))
    };
    (0..rows.len()).flat_map(|row| (0..3).map(move |column| cell(row, column))).collect()
}

pub fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn pdf(pages: &[String]) -> Vec<u8> {
    pdf_of_streams(&pages.iter().map(|page| deflated(page.as_bytes())).collect::<Vec<_>>(), "")
}

/// Each page is a deflated stream. `trailer` adds to the trailer's keys.
pub fn pdf_of_streams(pages: &[Vec<u8>], trailer: &str) -> Vec<u8> {
    let stream = |keys: &str, data: &[u8]| {
        let head = format!("<< {keys} /Filter /FlateDecode /Length {} >>\nstream\n", data.len());
        [head.as_bytes(), data, b"\nendstream"].concat()
    };
    let kids: String = (0..pages.len()).map(|page| format!("{} 0 R ", 6 + 2 * page)).collect();
    let picture = "/Subtype /Image /Width 1000 /Height 1400 /ColorSpace /DeviceGray /BitsPerComponent 1";
    let mut objects = vec![
        b"<< /Type /Catalog /Pages 2 0 R >>".to_vec(),
        format!("<< /Type /Pages /Kids [{kids}] /Count {} >>", pages.len()).into_bytes(),
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>".to_vec(),
        stream(picture, &deflated(&vec![255; 125 * 1400])),
        format!("<< /Filter /Standard /V 2 /R 3 /Length 128 /P -4 /O <{0}> /U <{0}> >>", "ab".repeat(32)).into_bytes(),
    ];
    for page in pages {
        let resources = "/Resources << /Font << /F 3 0 R >> /XObject << /Im 4 0 R >> >>";
        let own = format!("/MediaBox [0 0 595 842] {resources} /Contents {} 0 R", objects.len() + 2);
        objects.extend([format!("<< /Type /Page /Parent 2 0 R {own} >>").into_bytes(), stream("", page)]);
    }
    let (mut file, size) = (b"%PDF-1.4\n".to_vec(), objects.len() + 1);
    let mut index = format!("xref\n0 {size}\n0000000000 65535 f \n");
    for (number, object) in (1..).zip(objects) {
        index += &format!("{:010} 00000 n \n", file.len());
        file.extend([format!("{number} 0 obj\n").as_bytes(), &object, b"\nendobj\n"].concat());
    }
    index += &format!("trailer\n<< /Size {size} /Root 1 0 R {trailer} >>\nstartxref\n{}\n%%EOF\n", file.len());
    [file, index.into_bytes()].concat()
}

/// A heading and a paragraph, a page that is all table, and a last page.
pub fn timetable() -> Vec<u8> {
    let opening = ["Sailings change with the season, and with the weather.", "The last ferry leaves at 18:40."];
    let fares = [["Route", "Leaves", "Fare"], ["North Isle", "07:10", "4.50"], ["South Isle", "09:25", "6.00"]];
    let closing = ["Dogs travel free of charge on all of our routes.", "A crate may measure 2*3*4 feet."];
    pdf(&[text(72, 760, 24, "Winter ferries") + &prose(&opening), table(&fares), prose(&closing)])
}

pub fn encrypted() -> Vec<u8> {
    pdf_of_streams(&[deflated(prose(&["For members only."]).as_bytes())], "/Encrypt 5 0 R /ID [<01> <01>]")
}
