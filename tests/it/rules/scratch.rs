//! An empty folder in which to run `rules`, and a small shop to write packs for.

use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::program::Ran;

pub const PROJECT: &str = env!("CARGO_MANIFEST_DIR");
pub const URL: &str = "https://kiln.example/p/teapot";
const HOME: &str = ".home";
/// The first four lines of the shop's pack.
pub const HEAD: &str =
    "format: 2\nsite: kiln\nhosts: [kiln.example]\ntypes: {product_detail: {signals: {own: +99 if css('h1')}}}\n";

/// A product page whose code only a site rule can find.
pub fn page(name: &str, code: &str, pounds: u32) -> String {
    format!(
        r#"<html lang=en><title>{name}</title><link rel=canonical href="{URL}">
        <script>window.shopState = {{article: {{code: "{code}", cents: {pounds}00}}, postage: 42}}</script>
        <main><h1>{name}</h1><p class="amount css-1q2w3e">£{pounds}.00</p><button>Add to basket</button>
        <p class=shelf>Shelf mark: {code}</p><p>Holds one litre, and pours without a drip.</p></main>"#
    )
}

pub struct Scratch(TempDir);

impl Scratch {
    /// With the shop's page as `teapot.html`.
    pub fn new() -> Self {
        let scratch = Self(TempDir::new().unwrap());
        scratch.write("teapot.html", page("Stoneware teapot", "TP-204", 42));
        scratch
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path().join(name)).unwrap()
    }

    /// Writes the shop's pack, whose `rules` start on line 5.
    pub fn pack(&self, rules: &str) {
        self.write("sites/kiln.yaml", format!("{HEAD}{rules}"));
    }

    /// Runs `rules`, asserts its exit status, and gives all that it printed.
    #[track_caller]
    pub fn run(&self, arguments: &[&str], status: i32) -> String {
        let ran = self.at_home(command(self.path(), arguments));
        let printed = ran.stdout + &ran.stderr;
        assert_eq!(ran.status, Some(status), "{arguments:?}\n{printed}");
        printed
    }

    pub fn pagelens(&self, arguments: &[&str]) -> Ran {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pagelens"));
        command.args(arguments).current_dir(self.path());
        self.at_home(command)
    }

    /// The `data` of a page's map under the packs of this folder. A page that does not say otherwise is from [`URL`].
    pub fn data(&self, page: &str) -> serde_json::Value {
        let url: &[&str] = if self.read(page).contains("canonical") { &[] } else { &["--url", URL] };
        self.pagelens(&[&["map", page, "--format", "json", "--packs", "."], url].concat()).json()["data"].take()
    }

    /// A path in the config folder, for [`Self::read`] and [`Self::write`].
    pub fn config(&self, path: &str) -> String {
        let folder = if cfg!(target_os = "macos") { "Library/Application Support" } else { ".config" };
        format!("{HOME}/{folder}/pagelens/packs/{path}")
    }

    /// Runs a program with a config folder of this scratch's own. On Windows no variable moves that, so it is left out.
    pub fn at_home(&self, mut command: Command) -> Ran {
        let home = self.path().join(HOME);
        command.env_remove("PAGELENS_PACKS").env("PAGELENS_NO_USER_PACKS", if cfg!(windows) { "1" } else { "0" });
        match cfg!(target_os = "macos") {
            true => ran(command.env("HOME", home)),
            false => ran(command.env("XDG_CONFIG_HOME", home.join(".config"))),
        }
    }
}

pub fn command(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rules"));
    command.args(arguments).current_dir(folder).env_remove("PAGELENS_PACKS").env("PAGELENS_NO_USER_PACKS", "1");
    command
}

pub fn rules_in(folder: &Path, arguments: &[&str]) -> Ran {
    ran(&mut command(folder, arguments))
}

fn ran(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}
