//! A pack file as its author writes it. These comments are also what editors show, through the schemas.

pub(super) mod definition;
pub mod markup;
pub mod properties;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

pub use definition::{Definition, Setting};

/// The newest pack format that this build reads.
pub const FORMAT: u32 = 2;

/// Rules by name. A later pack replaces the same name, and `null` removes it.
pub type ByName<T> = IndexMap<String, Option<T>>;

/// A pagelens rule pack. With `site`, `platform` or `locale` it applies to some pages, and otherwise to all.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Pack {
    /// The version of the pack format: write 2. Without it, 1, which `rules migrate` brings up to date.
    pub format: Option<u32>,

    /// Makes this a site pack, under this name.
    pub site: Option<String>,
    /// The site's hosts, with their subdomains. `shop.*` stands for every top-level domain.
    pub hosts: Vec<String>,
    /// The language of the site's pages, for those that do not say.
    pub language: Option<String>,
    /// Makes this a platform pack, under this name.
    pub platform: Option<String>,
    /// The expression that recognises the platform's pages.
    pub when: Option<String>,
    /// What stands behind a site or platform pack.
    pub evidence: Option<Evidence>,

    /// Makes this a locale pack, for this ISO 639-1 language code.
    pub locale: Option<String>,
    /// Whether the locale's words apply to pages in every language.
    pub base: bool,
    /// A regular expression for the words or letters that give the language away.
    pub tells: Option<String>,
    /// The lower-case codes of the countries that use the language. The first is assumed where nothing says more.
    pub regions: Vec<String>,
    /// How the language writes numbers.
    pub numbers: Option<Numbers>,
    /// How the language writes dates.
    pub dates: Option<Dates>,
    /// Currencies by ISO 4217 code. Signs add up across packs; of two with one sign, the earlier is the default.
    pub currencies: IndexMap<String, Currency>,
    /// Word lists for `says` and `hinted`; they add up across packs. A phrase matches whole words, whatever the case
    /// and accents. `=phrase` must be the whole text, `^phrase` must start it, and `*` lets a word go on.
    pub words: IndexMap<String, Vec<String>>,
    /// In a generic pack: the terms for which the words of every locale count on any page.
    pub any_language: Vec<String>,
    /// What each term of `words` means, for those who translate it.
    pub terms: IndexMap<String, String>,
    /// What properties, values and units are called, in a schema and in a page's labels. It adds up across packs.
    pub glossary: properties::Glossary,
    /// What a schema can ask for by any of its names, and where pages keep it.
    pub properties: ByName<properties::Property>,
    /// For each dimension, its units by symbol, with their sizes. Those of `time` are in seconds, and of `money` in the currency.
    pub units: IndexMap<String, IndexMap<String, f64>>,

    /// A selector for what style sheets hide. It counts for files, which lack them.
    pub hidden: Option<String>,
    /// A selector for what a file hides only until its scripts have run.
    pub shown: Option<String>,
    /// A selector for hidden panels that a reader can unfold.
    pub revealable: Option<String>,
    /// A selector for what style sheets cross out.
    pub struck: Option<String>,
    /// How libraries mark the controls that they draw, and what their icons are called. It adds up across packs.
    pub widgets: Option<Widgets>,
    /// How libraries write formulas, code, emoji, tasks and tabs. It adds up across packs.
    pub markup: Option<markup::Markup>,

    /// Named steps, read as `$name` in this file alone.
    #[serde(rename = "let")]
    pub lets: ByName<Definition>,
    /// Ranked nodes, read as `$name` in this file alone: those of `among` that reach the threshold, best first.
    pub picks: ByName<Scorer>,
    /// Values for public names, which all packs then read. Each fills a hook, replaces a value or changes a pick.
    pub set: ByName<Setting>,
    /// New public names. Those of a generic pack are for all packs; others are for the files of one site, platform or locale.
    pub public: IndexMap<String, Public>,
    /// The lets and picks of this generic pack that other generic packs may import.
    pub exports: Vec<String>,
    /// What this generic pack reads of others, by their file's name without the ending. Built-in exports may change in any release.
    pub imports: IndexMap<String, Vec<String>>,
    /// What controls are for. Each answers `find` with `intent:NAME`.
    pub intents: ByName<Definition>,
    /// Page types. Of those that reach their threshold, the one furthest above it wins.
    pub types: ByName<Scorer>,
    /// What may be in the way. All that reach their threshold are reported.
    pub barriers: ByName<Barrier>,
    /// What the map warns of. Each is reported if it finds anything.
    pub cautions: ByName<Caution>,
    /// Fields whose values the map never shows, besides those that HTML marks as passwords or cards.
    pub private: ByName<String>,
    /// Kinds of form; `it` is the form.
    pub forms: ByName<Scorer>,
    /// Purposes of a form's field; `it` is the field.
    pub purposes: ByName<Scorer>,
    /// Groups of fields: the page types that have them, and how the text map shows them.
    pub groups: ByName<Group>,
    /// Facts to extract, each named `group.key`.
    pub fields: ByName<Field>,
    /// What counts as main content; `it` is a block of text.
    pub content: Option<Content>,
    /// The ranking of text for a short map; `it` is a block.
    pub passages: Option<Passages>,
    /// The ranking of controls; `it` is a control. Those below the threshold are listed only if there is room.
    pub controls: Option<Scorer>,
    /// Which of `rows()` the map shows as rows, each with its text on the line of its main control; `it` is a row.
    /// Of one list, those with a higher sum get in first.
    pub rows: Option<Scorer>,
    /// Parts of a page by which controls are grouped and counted. The first that holds a control names it.
    pub areas: ByName<String>,
    /// What controls stand in, such as landmarks. Each answers `find` with `group:NAME`. The first that has an
    /// element names it. A name that ends in `form` is for forms, and takes their fields wherever those are.
    pub control_groups: ByName<String>,
    /// How the token budget is shared, by page type or `default`.
    pub layouts: ByName<Layout>,
    /// Sequences of actions in a browser.
    pub flows: ByName<Flow>,

    /// Pages, and what the pack must find on them.
    pub tests: Vec<Test>,
}

/// Controls and names that HTML and ARIA do not give. The selectors count on a live page.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Widgets {
    /// A selector for elements whose clicks a listener far above them takes.
    pub buttons: Option<String>,
    /// A selector for dropdowns without a role.
    pub dropdowns: Option<String>,
    /// A selector for what can be dragged, or its handle.
    pub draggable: Option<String>,
    /// A selector for what takes drops.
    pub drop_zones: Option<String>,
    /// The attributes that tooltips read, best first. They name a control that has no text.
    pub tooltips: Vec<String>,
    /// The attributes whose words may spell an icon.
    pub icon_attributes: Vec<String>,
    /// Each icon's name, with the phrases of up to three words that spell it. A class or id must end with one.
    pub icons: IndexMap<String, Vec<String>>,
    /// The words that may follow such a phrase, as `btn` does in `close-btn`.
    pub icon_endings: Vec<String>,
}

/// A name that other packs may read and set.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Public {
    /// The type of its items, such as `Node` or `Text`. Without it, that of its first value.
    #[serde(rename = "type")]
    pub item_type: Option<String>,
    /// What it holds, in one line.
    pub means: String,
}

/// What stands behind a pack.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Evidence {
    /// No test shows that the pack's own rules work.
    Untested,
    /// Tested on a page written for the test.
    Synthetic,
    /// Tested on a real page, recorded on a known date.
    Captured,
}

/// How a language writes numbers.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Numbers {
    /// The decimal mark. It is used only where the digits leave doubt, as in 1.299.
    pub decimal: Option<char>,
    /// Words that scale the number before them, with their factors.
    pub multipliers: IndexMap<String, u64>,
}

/// How a language writes dates.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Dates {
    /// The names and abbreviations of each month, from January on.
    pub months: Vec<Vec<String>>,
    /// Whether 01/02/2024 is in February. Leave it out if the language has both orders.
    pub day_first: Option<bool>,
    /// Words for lengths of time, with the seconds that each stands for.
    pub units: IndexMap<String, u64>,
}

/// One currency.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Currency {
    /// Signs and words that stand for it beside a number. Its code always does.
    pub signs: Vec<String>,
    /// Signs, or the code itself, that count only on pages of its regions.
    pub local: Vec<String>,
    /// The lower-case codes of the countries that use it.
    pub regions: Vec<String>,
    /// The digits of its minor unit. Without it, 2.
    pub decimals: Option<u32>,
    /// For one with three decimals, the mark that stands before them on pages in any language.
    pub decimal_mark: Option<char>,
}

/// Signals whose points are summed.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Scorer {
    /// For a pick, the candidates.
    pub among: Option<String>,
    /// The sum to reach. Without it, 0.
    pub threshold: Option<f64>,
    /// `+3 if CONDITION`, or `-2 times NUMBER` with the number held to 0..1. A weight alone re-weighs an inherited signal.
    pub signals: ByName<String>,
    /// What `rules fit` leaves as it is: `true` for all, or a list of signals and `threshold`.
    pub fixed: Option<Fixed>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "`true`, or a list of signals")]
#[schemars(inline)]
pub enum Fixed {
    All(bool),
    Named(Vec<String>),
}

/// Something between the agent and the page.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Barrier {
    /// The page types that can have it. Such a barrier is decided after the type, and so is not in `$barriers`.
    pub types: Option<Vec<String>>,
    /// Other barriers that explain the same signs better. If one of them reaches its threshold, this one is dropped.
    pub unless: Option<Vec<String>>,
    /// The sum to reach. Without it, 0.
    pub threshold: Option<f64>,
    /// `+3 if CONDITION`, or `-2 times NUMBER` with the number held to 0..1.
    pub signals: ByName<String>,
    /// Who may have put it there, each with its condition. The first that holds is named.
    pub providers: ByName<String>,
    /// What deals with it. The first that applies gives the hint and the ref.
    pub remedies: ByName<Remedy>,
    /// What to do when no remedy is found.
    pub hint: Option<String>,
}

/// Something that an agent should be wary of.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Caution {
    /// The expression that finds it. The map marks the blocks of text among these nodes.
    pub find: String,
    /// What to tell the agent; `{ref}` stands for the number of the first control found.
    pub hint: String,
}

/// What deals with a barrier.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Remedy {
    /// The expression that finds the control, if it takes one.
    pub control: Option<String>,
    /// The condition on which it applies.
    pub when: Option<String>,
    /// What to do; `{ref}` stands for the control's number in brackets. With `{wait}`, it applies only to a page that came with `Retry-After`, and gives that time.
    pub hint: String,
}

/// Fields that belong together.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Group {
    /// The page types that have these fields. Without it, all.
    pub types: Option<Vec<String>>,
    /// A further condition.
    pub when: Option<String>,
    /// Nests the fields under this key of `data`.
    pub key: Option<String>,
    /// The section's heading in the text map.
    pub heading: Option<String>,
    /// Lines of the text map. `{key}` is a field, and a line that lacks one is left out. `<...>` is an optional part.
    /// `{one|other}` shows the first of two fields that has a value.
    pub lines: ByName<String>,
    /// List fields that get a line for each item, as far as the budget goes.
    pub rows: ByName<Rows>,
    /// The field whose addresses are listed under Images.
    pub images: Option<String>,
}

/// How the items of a list field are shown.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rows {
    /// The line for one item; `{key}` is a key of the item, and `{.}` the item itself.
    /// `{!key}` shows its part where a flag is false.
    pub line: String,
    /// A heading for each item, filled like `line`. Items with the same heading share one line after it.
    pub under: Option<String>,
    /// What is added to an item's line once all items have theirs, filled like `line`.
    pub details: Option<String>,
    /// A line above each run of items for which it reads the same, filled like `line`. It says how many of them fit.
    pub heading: Option<String>,
    /// The key of an amount. If not all items fit, its range is given and the item with the least is kept.
    pub amount: Option<String>,
    /// The key of a flag. Items that have it are kept before the others.
    pub keep: Option<String>,
    /// A line above the items.
    pub title: Option<String>,
    /// Whether each line starts with the item's place in the list.
    pub numbered: Option<bool>,
    /// Whether to leave an item to Info if the page shows its first two values in a row, as a question and its answer.
    pub unless_shown: Option<bool>,
    /// Whether the list is what the page is for. Its items are not shortened, and get their room before other sections.
    pub whole: Option<bool>,
}

/// One fact, and where to look for it.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Field {
    /// Sources, tried in order. A later pack's new sources go before the inherited ones.
    pub from: ByName<Definition>,
    /// Values that the page bears out. The first source with one of them wins; if none has, the first with any value.
    pub confirm: Option<String>,
    /// What a site's or platform's source is held to in place of a generic `confirm`, which is only a guess: every value
    /// that the page shows. If there is none, the source is trusted.
    pub allow: Option<String>,
    /// Whether the field is a list. Otherwise it is a source's first item.
    pub many: Option<bool>,
}

/// The scoring of text blocks. A block's sum less the threshold is its log-odds of being main content.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Content {
    /// The sum at which a block is as likely content as not.
    pub threshold: Option<f64>,
    /// `+3 if CONDITION`, or `-2 times NUMBER` with the number held to 0..1.
    pub signals: ByName<String>,
    /// What `rules fit` leaves as it is: `true` for all, or a list of signals and `threshold`.
    pub fixed: Option<Fixed>,
    /// Changes to the threshold and the signals for some page types.
    pub by_type: ByName<Scorer>,
}

/// The ranking of the text under Info. Blocks with a higher sum get into the map first.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Passages {
    /// The blocks to rank, and the canvases to mention. Without it, the main content.
    pub among: Option<String>,
    /// Further blocks, which get in only with a ranked one that they belong to, as a heading or a label does. Where one
    /// is left out, the map marks a gap.
    pub context: Option<String>,
    /// Parts of the page whose text is never shown without a title, as a post is not without its author.
    pub titled: Option<String>,
    /// Their titles, in the same order. If there is not one for each part, none is shown.
    pub titles: Option<String>,
    /// The blocks among which a label and its value share one line.
    pub paired: Option<String>,
    /// The sum below which a block stays out of the map. Without it, 0.
    pub threshold: Option<f64>,
    /// `+3 if CONDITION`, or `-2 times NUMBER` with the number held to 0..1.
    pub signals: ByName<String>,
    /// Further signals for what follows a block's first sentence. It never ranks above that sentence.
    pub rest: ByName<String>,
}

/// Each section's claim on the budget. What one leaves goes to the others.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Layout {
    /// The share of list items.
    pub rows: f64,
    /// The share of controls.
    pub actions: f64,
    /// The share of main content.
    pub info: f64,
    /// The share of image addresses.
    pub images: f64,
    /// The tokens at which a map stops under the default budget. A larger budget adds what it has above the default.
    pub enough: Option<usize>,
}

impl Layout {
    /// Whether the map is mainly one of controls, as for a page to work in.
    pub fn favours_actions(&self) -> bool {
        self.actions > self.rows + self.info
    }
}

/// A sequence of actions in a browser.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Flow {
    /// The condition on which the flow applies.
    pub when: Option<String>,
    /// What to do. Each step reads the page afresh.
    pub steps: Option<Vec<Step>>,
    /// The condition that shows that it worked.
    pub done: Option<String>,
}

/// One action: exactly one of `click`, `select`, `type` and `wait`.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Step {
    /// The control to click.
    pub click: Option<String>,
    /// The control in which to choose `value`.
    pub select: Option<String>,
    /// The control into which to type `value`.
    #[serde(rename = "type")]
    pub type_into: Option<String>,
    /// A condition to wait for.
    pub wait: Option<String>,
    /// The expression that gives the text to choose or type.
    pub value: Option<String>,
    /// Whether the flow goes on when the step finds nothing.
    pub optional: bool,
}

/// A page, and what the pack must find on it.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Test {
    /// What the test shows. It names the snapshot; without it, the page's file does.
    pub name: Option<String>,
    /// The page's file, looked for beside the pack and in the folders above it.
    pub page: Option<String>,
    /// The page itself, in place of a file.
    pub html: Option<String>,
    /// The address that the page came from.
    pub url: Option<String>,
    /// The date on which a real page was recorded.
    pub captured: Option<String>,
    /// The right values: keys of `data`, `barriers` as kinds, and any other key of the JSON map. `null` means absent.
    /// A mapping may leave keys out; a list must be whole, unless its last item is `...`.
    /// A key may also be a `$name` that this file can read, or an expression.
    pub expect: IndexMap<String, serde_json::Value>,
    /// Expected keys that another pack's rule may give on this page, though this site or platform has its own.
    pub inherited: Vec<String>,
    /// `false` for a near miss: a page that this site or platform pack must leave alone.
    pub applies: Option<bool>,
}
