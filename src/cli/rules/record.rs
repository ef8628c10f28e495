//! `rules record`: names the fixture, and writes it and its test.

use std::path::{Path, PathBuf};

use super::pages::Page;
use super::target::Target;
use super::{Failure, Settings, print};
use crate::Snapshot;
use crate::author::edit::create_file;
use crate::author::record::{self, TestEntry};
use crate::author::test::slug;
use crate::author::{root_of, shown};
use crate::cli::source::is_address;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    page: Page,
    /// The pack to add the test to. By default the one for the page's site in this folder, which is started if need be
    #[arg(long, value_name = "FILE")]
    pack: Option<PathBuf>,
    /// The fixture's name. By default the end of the page's address
    #[arg(long)]
    name: Option<String>,
    /// The day on which a file was saved from the real site. For an address, today
    #[arg(long, value_name = "YYYY-MM-DD")]
    captured: Option<jiff::civil::Date>,
}

pub fn run(arguments: &Arguments, settings: &Settings) -> Result<(), Failure> {
    let page = arguments.page.open(settings)?;
    let mut target = Target::open(arguments.pack.as_deref(), &page, settings)?;
    // Trimming keeps the map, so what there is to test is known before that work.
    let clean = record::for_publishing(&page, &target.set);
    let (test, root) = (TestEntry::new(&clean, &target.pack, &target.set)?, root_of(target.pack.path()));
    let file = free_name(&root, target.pack.path(), arguments.name.as_deref(), &clean);
    let saved = record::trim(clean, &target.set).save();

    let today = || jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::now()).date();
    let captured = arguments.captured.or_else(|| is_address(&arguments.page.page).then(today));
    let change = test.change(&file, captured);
    target.pack.put(&change)?;
    // The fixture comes first, so that the pack never names one that is not there.
    let fixture = shown(&root.join(&file));
    create_file(&fixture, saved.as_bytes())?;
    if let Err(fault) = target.pack.save() {
        std::fs::remove_file(&fixture).ok();
        return Err(fault.into());
    }
    let [kept, whole] = [saved.len(), page.save().len()].map(|bytes| bytes.div_ceil(1024));
    print(&format!("wrote {}", fixture.display()))?;
    print(&format!("it has {kept} KB of the page's {whole} KB; read it before you publish it"))?;
    target.announce()?;
    test.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    print(&format!("{}next, confirm these values and run `rules test --update {}`", change.alone(), target.pack.name()))
}

/// A path below `root` for a new fixture.
fn free_name(root: &Path, pack: &Path, name: Option<&str>, page: &Snapshot) -> String {
    let last_part =
        page.address().and_then(|url| url.path().rsplit('/').find(|part| !part.is_empty())?.split('.').next());
    let name = Some(slug(name.or(last_part).unwrap_or_default())).filter(|name| !name.is_empty());
    let folder = slug(&pack.file_stem().unwrap_or_default().to_string_lossy());
    let base = format!("tests/pages/{folder}/{}", name.as_deref().unwrap_or("page"));
    let mut paths = [format!("{base}.json")].into_iter().chain((2..).map(|number| format!("{base}-{number}.json")));
    paths.find(|path| !root.join(path).exists()).unwrap_or_default()
}
