//! Says how well the written, the fitted and the cross-validated numbers do.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::Part;
use super::examples::Subject;
use super::labels::Labelled;
use super::model::Example;
use super::trial::Trial;

pub struct Report<'a> {
    pub subject: &'a Subject<'a>,
    pub examples: &'a [Example],
    pub pages: &'a [Labelled],
    pub trial: &'a Trial,
}

/// The scores of some units under the written, the fitted and the cross-validated numbers.
type Columns = [Vec<f64>; 3];

impl Report<'_> {
    /// What is scored as one: a page's blocks, or any other example alone.
    fn units(&self) -> impl Iterator<Item = (&Labelled, &str, &[Example])> {
        let units = self.examples.chunk_by(|a, b| self.subject.part == Part::Content && a.page == b.page);
        units.filter_map(|unit| Some((&self.pages[unit[0].page], unit[0].wanted.as_deref()?, unit)))
    }

    fn score(&self, unit: &[Example], shifts: &[f64]) -> f64 {
        if self.subject.part != Part::Content {
            return unit[0].is_right(shifts).into();
        }
        super::f1::as_cut(unit, shifts)
    }

    /// A row for each folder, and under it one for each of its labels.
    pub fn table(&self) -> Vec<String> {
        let written = vec![0.0; self.trial.shifts.len()];
        let mut rows: BTreeMap<(&str, Option<&str>), Columns> = BTreeMap::new();
        for (page, wanted, unit) in self.units() {
            let all = [Some(&written[..]), Some(&self.trial.shifts), self.trial.unseen(unit[0].page)];
            let scores = all.map(|shifts| Some(self.score(unit, shifts?)));
            let keys = match &page.folder {
                Some(folder) => vec![(folder.as_str(), None), (folder, Some(wanted))],
                None => vec![("(the pack's tests)", None)],
            };
            for key in keys {
                rows.entry(key).or_default().iter_mut().zip(scores).for_each(|(column, score)| column.extend(score));
            }
        }
        let measure = if self.subject.part == Part::Content { "F1" } else { "accuracy" };
        let line = |name: &str, count: &str, [written, fitted, unseen]: [&str; 3]| {
            format!("{name:<28} {count:>8} {written:>8} {fitted:>8} {unseen:>16}")
        };
        let title = format!("{}: {measure}", self.subject.part);
        let rows = rows.into_iter().map(|((folder, label), columns)| {
            let name = label.map_or_else(|| folder.to_owned(), |label| format!("  {label}"));
            line(
                &name,
                &columns[0].len().to_string(),
                columns.each_ref().map(|scores| mean(scores)).each_ref().map(|mean| &**mean),
            )
        });
        [line(&title, "examples", ["written", "fitted", "cross-validated"])].into_iter().chain(rows).collect()
    }

    /// What an author should look at: labels without examples, signals that never hold, and those that changed sides.
    pub fn notes(&self) -> Vec<String> {
        let mut held = vec![false; self.trial.shifts.len()];
        for choice in self.examples.iter().flat_map(|example| &example.choices) {
            choice.terms.iter().for_each(|&(number, _)| held[number as usize] = true);
        }
        let (mut unseen, mut silent, mut turned) = (Vec::new(), Vec::new(), Vec::new());
        for (((path, number), held), shift) in self.subject.numbers.by_path.iter().zip(held).zip(&self.trial.shifts) {
            let name = path.split_once('/').map_or(&**path, |(_, rest)| rest).replace("signals/", "");
            match &number.label {
                Some(label) if !self.subject.exemplified.contains(&**label) => unseen.push(label.clone()),
                _ if number.is_threshold => {}
                _ if !held => silent.push(name),
                _ if number.written * (number.written + shift) < 0.0 => turned.push(name),
                _ => {}
            }
        }
        unseen.dedup();
        let notes = [("No examples, so left alone", unseen), ("Never held", silent), ("Changed sign", turned)];
        let notes = notes.into_iter().filter(|(_, names)| !names.is_empty());
        notes.map(|(note, names)| format!("{note}: {}", names.join(", "))).collect()
    }

    /// The units that are wrong under cross-validation, or where there is none, under the fitted numbers.
    pub fn misses(&self) -> impl Iterator<Item = String> {
        /// A page's content counts as missed below this F1.
        const POOR: f64 = 0.6;
        self.units().filter_map(|(page, wanted, unit)| {
            let shifts = self.trial.unseen(unit[0].page).unwrap_or(&self.trial.shifts);
            let score = Some(self.score(unit, shifts)).filter(|&score| score < POOR)?;
            let fault = match (self.subject.part, unit[0].chosen(shifts)) {
                (Part::Content, _) => format!("F1 {score:.2} as {wanted}"),
                (part, got) => format!("got {}, wanted {wanted}", got.map_or(part.no_label(), |got| &got.label)),
            };
            let folder = page.folder.as_ref().map(|folder| format!("{folder}/")).unwrap_or_default();
            Some(format!("miss {folder}{}: {fault}  {}", page.id, page.url.as_deref().unwrap_or_default()))
        })
    }

    /// A line of JSON for each example, with the strengths of the pack's signals that hold.
    pub fn export(&self) -> impl Iterator<Item = String> {
        self.examples.iter().filter(|example| example.weight > 0.0).map(|example| {
            let terms = example.choices.iter().flat_map(|choice| &choice.terms).filter(|(_, slope)| *slope > 0.0);
            let named = terms.filter_map(|&(number, strength)| {
                Some((self.subject.numbers.by_path.get_index(number as usize)?.0.clone(), Value::from(strength)))
            });
            let page = &self.pages[example.page];
            let line = json!({
                "part": self.subject.part.to_string(), "folder": page.folder, "id": page.id, "url": page.url,
                "label": example.wanted, "share": example.share, "weight": example.weight,
                "signals": named.collect::<Map<_, _>>(),
            });
            line.to_string()
        })
    }

    /// Whether a file starts with a line of [`Self::export`].
    pub fn is_export(start: &str) -> bool {
        let first = start.lines().next().and_then(|line| serde_json::from_str::<Value>(line).ok());
        first.is_some_and(|line| line["part"].is_string() && line["signals"].is_object())
    }
}

fn mean(scores: &[f64]) -> String {
    match scores.len() {
        0 => "-".to_owned(),
        count => format!("{:.3}", scores.iter().sum::<f64>() / count as f64),
    }
}
