//! Makes the name that a site offers fit for a file, on every system.

use crate::text::tidy;

/// Leaves room for a number within the 255 bytes that most file systems allow.
const MAX_STEM_BYTES: usize = 160;
const MAX_ENDING_BYTES: usize = 16;

/// The names to try in turn: `report.csv`, `report (2).csv`, and so on.
pub fn names(offered: &str) -> impl Iterator<Item = String> + use<> {
    // With square brackets a name could pass for a ref, and an answer must give the path as it is.
    let name = tidy(offered)
        .replace(['/', '\\', ':', '*', '?', '"', '<', '>', '|', '`'], "_")
        .replace('[', "(")
        .replace(']', ")");
    // A hidden file may be some program's settings.
    let name = name.trim_matches(['.', ' ']);
    let dot = name.rfind('.').filter(|dot| name.len() - dot <= MAX_ENDING_BYTES).unwrap_or(name.len());
    let (stem, ending) = name.split_at(name[..dot].strip_suffix(".tar").map_or(dot, str::len));
    let (stem, ending) = (stem[..stem.floor_char_boundary(MAX_STEM_BYTES)].trim_end(), ending.to_owned());
    let stem = match stem {
        "" => "download".to_owned(),
        _ if is_device(stem) => format!("_{stem}"),
        _ => stem.to_owned(),
    };
    (1..).map(move |number| if number == 1 { format!("{stem}{ending}") } else { format!("{stem} ({number}){ending}") })
}

/// Windows takes these for devices, whatever their ending.
fn is_device(stem: &str) -> bool {
    let word = stem.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    let port = word.strip_suffix(char::is_numeric);
    matches!(&*word, "con" | "prn" | "aux" | "nul") || matches!(port, Some("com" | "lpt"))
}

#[cfg(test)]
mod tests {
    use super::names;

    #[test]
    fn a_name_stays_in_its_folder_and_keeps_its_ending() {
        for (offered, first, second) in [
            ("März 2026.csv", "März 2026.csv", "März 2026 (2).csv"),
            ("logs.tar.gz", "logs.tar.gz", "logs (2).tar.gz"),
            ("../../.bashrc", "_.._.bashrc", "_.._ (2).bashrc"),
            (".profile", "profile", "profile (2)"),
            ("C:\\a[1]\u{202e}.txt.", "C__a(1).txt", "C__a(1) (2).txt"),
            ("..", "download", "download (2)"),
            ("COM1.pdf", "_COM1.pdf", "_COM1 (2).pdf"),
        ] {
            assert_eq!(names(offered).take(2).collect::<Vec<_>>(), [first, second]);
        }
        assert_eq!(names(&format!("{}.pdf", "語".repeat(200))).next().unwrap(), format!("{}.pdf", "語".repeat(53)));
    }
}
