//! One analysis of a page, which serves every output format.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::find::{Ids, Listed, Matches, Query};
use super::lookup::{Found, LookupError, Outline, Reader};
use super::part::Part;
#[cfg(feature = "som")]
use super::som::{self, Som};
use super::{Map, html, links, prose};
use crate::engine::{Analysis, Options};
use crate::pack::{Packs, RuleSet};
use crate::page::{Block, Snapshot};

/// A page under some packs. What one output has worked out, the next one reuses.
///
/// ```
/// use pagelens::{Options, Packs, PageAnalysis, Snapshot};
///
/// let page = Snapshot::from_html("<title>Owls</title> <main><h1>Owls</h1> <p>Count them by ear.</p></main>", None)?;
/// let analysis = PageAnalysis::new(&page, &Packs::embedded(), &Options::default());
///
/// assert_eq!(analysis.map().title(), "Owls");
/// assert_eq!(analysis.markdown().trim_end(), "# Owls\n\nCount them by ear.");
/// # Ok::<(), pagelens::PageError>(())
/// ```
pub struct PageAnalysis<'p> {
    pub(crate) analysis: Analysis<'p>,
    /// The packs as they were when the analysis began.
    pub(crate) set: Arc<RuleSet>,
    budget: usize,
    /// How long it took to set up, which a map counts as its own time.
    setup: Duration,
}

impl<'p> PageAnalysis<'p> {
    /// Chooses the packs that apply. All else is worked out when an output first needs it.
    pub fn new(page: &'p Snapshot, packs: &Packs, options: &Options) -> Self {
        let started = Instant::now();
        let set = packs.current();
        let analysis = Analysis::new(page, &set, options);
        Self { analysis, set, budget: options.budget, setup: started.elapsed() }
    }

    /// The map, within the budget of the options.
    pub fn map(&self) -> Map {
        let started = Instant::now();
        let reading = self.analysis.read();
        Map::new(reading, self.budget, self.setup + started.elapsed())
    }

    /// The whole main content as Markdown, with its headings, lists, tables, links and code.
    pub fn markdown(&self) -> String {
        prose::markdown(self.analysis.document(), self.analysis.headed_blocks())
    }

    /// The controls that fit some words and filters, with the refs of the map, and the text that has the words.
    ///
    /// ```
    /// use pagelens::{Options, Packs, PageAnalysis, Snapshot};
    ///
    /// let html = "<a href=/>Home</a> <form><input name=user> <input type=password> <button>Sign in</button></form>";
    /// let page = Snapshot::from_html(html, None)?;
    /// let analysis = PageAnalysis::new(&page, &Packs::embedded(), &Options::default());
    ///
    /// assert_eq!(analysis.find("type:button; group:Login Form")?.controls[0].reference, 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn find(&self, query: &str) -> Result<Matches, LookupError> {
        let (query, reading, mut ids) = (Query::parse(query)?, self.analysis.read(), Ids::default());
        let listed = Listed::new(self.analysis.document().tree, &reading.forms, &reading.actions);
        ids.assign(&listed);
        query.matches(&self.analysis, &listed, &ids)
    }

    /// The passages that answer a query, from all of the page's readable text.
    ///
    /// ```
    /// use pagelens::{Options, Packs, PageAnalysis, Snapshot};
    ///
    /// let html = "<h1>Kettle</h1> <h2 id=care>Care</h2> <p>Descale it monthly.</p> <h2>Power</h2> <p>It takes 2 kW.</p>";
    /// let page = Snapshot::from_html(html, None)?;
    /// let analysis = PageAnalysis::new(&page, &Packs::embedded(), &Options::default());
    ///
    /// let best = &analysis.search("descaling")?.passages[0];
    /// assert_eq!((best.path.join(" > ").as_str(), best.markdown.as_str()), ("Kettle > Care", "Descale it monthly."));
    /// assert_eq!(analysis.section("#care")?, "## Care\n\nDescale it monthly.");
    /// assert_eq!(analysis.outline().entries[2].title, "Power");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn search(&self, query: &str) -> Result<Found, LookupError> {
        Reader::new(&self.analysis).search(query, None)
    }

    /// A whole part as Markdown, by its `#id`, its heading or a CSS selector.
    ///
    /// The id of a heading gives its section, that of a term its description, and that of an anchor what follows it.
    pub fn section(&self, name: &str) -> Result<String, LookupError> {
        Reader::new(&self.analysis).part(name)
    }

    /// The page's headings and terms, with the ids and sizes of their sections.
    pub fn outline(&self) -> Outline {
        Reader::new(&self.analysis).outline()
    }

    /// The whole main content as plain text, one block on each line.
    pub fn plain(&self) -> String {
        prose::plain(self.analysis.document(), self.analysis.main_blocks())
    }

    /// Where the links lead that a reader can see or unfold: each address once, in page order.
    ///
    /// They are absolute if the page has an address or a `base`.
    pub fn links(&self) -> Vec<String> {
        links::links(self.analysis.document(), &Part::WHOLE)
    }

    /// The cleaned page: a whole document without scripts, styles, handlers, hidden text or the values of private fields.
    pub fn html(&self) -> String {
        html::html(&self.analysis, &Part::WHOLE)
    }

    /// The whole page in Plasmate's Semantic Object Model.
    ///
    /// ```
    /// use pagelens::{Options, Packs, PageAnalysis, Snapshot};
    ///
    /// let page = Snapshot::from_html("<nav><a href=/>Home</a></nav> <main><h1>Owls</h1></main>", None)?;
    /// let som = PageAnalysis::new(&page, &Packs::embedded(), &Options::default()).som();
    ///
    /// assert_eq!(som.interactive_elements()[0].text.as_deref(), Some("Home"));
    /// assert_eq!(som.select("main").regions[0].elements[0].role, "heading");
    /// # Ok::<(), pagelens::PageError>(())
    /// ```
    #[cfg(feature = "som")]
    pub fn som(&self) -> Som {
        som::build(&self.analysis, &self.analysis.actions_and_listings().0.iter().collect::<Vec<_>>())
    }

    /// The title and all readable text, whether or not it is main content.
    #[cfg(feature = "plasmate")]
    pub(crate) fn titled_text(&self) -> String {
        format!("{}\n\n{}", self.analysis.document().title(), self.plain_of(&Part::WHOLE))
    }

    pub(super) fn plain_of(&self, part: &Part) -> String {
        prose::plain(self.analysis.document(), self.blocks_of(part))
    }

    pub(super) fn blocks_of(&self, part: &Part) -> impl Iterator<Item = &Block> {
        self.analysis.document().blocks().all().iter().filter(|block| part.meets(&block.nodes))
    }
}
