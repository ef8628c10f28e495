//! `rules new` and `rules schema`: the commands that start files.

use std::path::Path;

use super::{Failure, print, write, write_new};
use crate::author::edit::must_be_replaceable;
use crate::author::new::{self, Starter};
use crate::author::schema;
use crate::pack::Plan;

const SCHEMAS: &str = "schemas";

#[derive(clap::Subcommand)]
pub enum New {
    /// Write sites/NAME.yaml for a host.
    Site {
        /// The host, as in shop.example.com, or an address on it
        host: String,
    },
    /// Write rules/NAME.yaml for a new type of page, with fields of its own.
    Type {
        /// The type, as in job_posting
        name: String,
        /// Its fields, as in `title salary:money hours:number closes:date shift:minutes duties:list`
        #[arg(value_name = "FIELD", required = true)]
        fields: Vec<String>,
    },
    /// Write rules/NAME.yaml for facts that a page of any type may hold.
    Facts {
        /// Their key in the map's data, as in course
        name: String,
        /// Their fields, as for a type
        #[arg(value_name = "FIELD", required = true)]
        fields: Vec<String>,
    },
    /// Write locales/CODE.yaml, with every term that there is to translate.
    Locale {
        /// The language's ISO 639-1 code, as in sv
        code: String,
    },
}

pub fn schemas(folder: &Path) -> Result<(), Failure> {
    let mut files = schema::files();
    files.extend([
        schema::of_output::<crate::shell::Reply>("reply.json", "pagelens reply"),
        #[cfg(feature = "discover")]
        schema::of_output::<crate::discover::Discovery>("discover.json", "pagelens discover"),
        #[cfg(feature = "discover")]
        schema::of_output::<crate::discover::CrawlPolicy>("crawl-policy.json", "pagelens crawl-policy"),
    ]);
    files.iter().try_for_each(|(name, _)| must_be_replaceable(&folder.join(name), "schema", schema::is_ours))?;
    files.iter().try_for_each(|(name, text)| write(&folder.join(name), text))
}

pub fn new(kind: &New) -> Result<(), Failure> {
    // What is on disk may be broken, or be the very pack that is asked for again.
    let built_in = Plan::default().load()?.current();
    let (starter, next) = match kind {
        New::Site { host } => {
            (new::site(host, &built_in)?, "find rules with `rules suggest PAGE name=... price=... --write`".to_owned())
        }
        New::Type { name, fields } => (
            new::page_type(name, fields, &built_in)?,
            format!("teach it a site with `rules suggest PAGE type={name} FIELD=VALUE... --write`"),
        ),
        New::Facts { name, fields } => (
            new::facts(name, fields, &built_in)?,
            "see what pages declare with `rules eval FOLDER '$declared.keys()'`".to_owned(),
        ),
        New::Locale { code } => {
            (new::locale(code, &built_in)?, "fill in its words; `rules check` shows how many are left".to_owned())
        }
    };
    must_be_free(&starter)?;
    write_new(&starter.path, &starter.text)?;
    introduce(&starter)?;
    print(&format!("next, {next}"))
}

pub fn must_be_free(starter: &Starter) -> Result<(), Failure> {
    if starter.path.exists() {
        return Err(Failure::Job(format!("{} is already there; edit it, or move it away", starter.path.display())));
    }
    Ok(())
}

/// What goes with a pack that has just been started.
pub fn introduce(starter: &Starter) -> Result<(), Failure> {
    starter.extends.iter().try_for_each(|pack| print(&format!("it adds to the built-in {pack}")))?;
    // The pack's first line points an editor at the schema.
    let missing = schema::files().into_iter().take(1).filter(|(name, _)| !Path::new(SCHEMAS).join(name).exists());
    missing.into_iter().try_for_each(|(name, text)| write_new(&Path::new(SCHEMAS).join(name), &text))
}
