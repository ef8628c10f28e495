//! What of a page has not loaded, in words for its reader.

use std::time::Duration;

use html5ever::LocalName;
use url::Url;

use crate::browser::error::certificate_advice;
use crate::browser::page::{Break, Document, OpenRequest, Resource, State};
use crate::page::{Builder, Lack, Rect, Snapshot};

/// A part that has been on its way for less is no news.
const STALLED: Duration = Duration::from_secs(2);
const NAMED_PARTS: usize = 3;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Lacks {
    /// The numbers of the documents whose end has not come.
    pub cut: Vec<u32>,
    pub notes: Vec<(Lack, String)>,
}

impl Lacks {
    /// The top document comes first.
    pub fn of(state: &State, documents: &[Document]) -> Self {
        let (mut lacks, traffic) = (Self::default(), &state.traffic);
        if let Some(top) = documents.first().filter(|top| top.unreachable.is_some()) {
            lacks.notes.push((Lack::Page, why_no_page(traffic.breaks.get(&top.loader))));
            return lacks;
        }
        let (mut broken, mut arriving) = (Vec::new(), Vec::new());
        for document in documents.iter().filter(|document| document.unreachable.is_none()) {
            let name = |request: &OpenRequest| match document.parent {
                Some(_) => part(request),
                None => "the page".into(),
            };
            match (traffic.breaks.get(&document.loader), traffic.requests.get(&document.loader)) {
                (Some(Break { request, .. }), _) => broken.push(name(request)),
                (None, Some(request)) if request.is_markup => arriving.push(name(request)),
                _ => continue,
            }
            lacks.cut.push(document.number);
        }
        let is_stalled = |open: &&OpenRequest| match open.resource {
            Resource::Script | Resource::Sheet => state.is_overdue || open.began.elapsed() >= STALLED,
            Resource::Document => open.status.is_none() && open.began.elapsed() >= STALLED,
            Resource::Data | Resource::Socket => false,
        };
        let stalled: Vec<_> = traffic.requests.values().filter(is_stalled).map(part).collect();
        let lost: Vec<_> = traffic.lost.iter().map(part).collect();
        let is_unexplained = state.is_overdue && stalled.is_empty() && lacks.cut.is_empty();

        let end = "so the rest is missing, and the words at the cut are left out";
        let cuts = [
            listed(broken).map(|parts| format!("the transfer of {parts} was cut short, {end}")),
            listed(arriving).map(|parts| format!("only a part of {parts} has arrived so far, {end}")),
        ];
        let gaps = [
            listed(stalled).map(|parts| format!("still waiting for {parts}")),
            listed(lost).map(|parts| format!("{parts} failed to load")),
            is_unexplained.then(|| "the page is still loading".into()),
        ];
        lacks.notes.extend(joined(cuts).map(|hint| (Lack::End, hint)));
        let effect = "content may be missing, or show that would be hidden";
        lacks.notes.extend(joined(gaps).map(|hint| (Lack::Parts, format!("{hint}; {effect}"))));
        lacks
    }

    /// Stands in the place of the browser's own error page, which is nothing that the site has said.
    pub fn in_place_of_page(&self, url: Option<Url>, status: Option<u16>) -> Snapshot {
        let mut builder = Builder::new(url, status, Some(Rect::default()));
        let marks = [("data-pagelens-document", "unread"), ("data-unloaded", "")];
        builder.open("html".into(), marks.map(|(name, value)| (LocalName::from(name), value)), None);
        builder.open("body".into(), [], None);
        builder.close();
        builder.close();
        builder.note_lacks(&self.notes);
        builder.finish()
    }
}

fn why_no_page(cause: Option<&Break>) -> String {
    let Some(Break { reason, request }) = cause else {
        return "the server's answer has no page that the browser shows".into();
    };
    match reason.trim_start_matches("net::") {
        "ERR_CACHE_MISS" => {
            "this was the answer to a form, which the browser has not kept; the form was not sent again".into()
        }
        "ERR_INTERNET_DISCONNECTED" => "the browser is offline, so no page came".into(),
        _ if request.is_write() => {
            "a form was sent and no page came back; the server may have acted on it, so check before you send it again"
                .into()
        }
        reason => match certificate_advice(reason) {
            Some(advice) => format!("the page did not load ({reason}). {advice}"),
            None => format!("the page did not load ({reason})"),
        },
    }
}

fn part(request: &OpenRequest) -> String {
    let kind = match request.resource {
        Resource::Script => "script",
        Resource::Sheet => "style sheet",
        _ => "frame",
    };
    format!("the {kind} {}", request.url)
}

fn listed(mut parts: Vec<String>) -> Option<String> {
    parts.sort();
    parts.dedup();
    let more = parts.len().saturating_sub(NAMED_PARTS);
    parts.truncate(NAMED_PARTS);
    parts.extend((more > 0).then(|| format!("{more} more")));
    (!parts.is_empty()).then(|| parts.join(" and "))
}

fn joined<const N: usize>(clauses: [Option<String>; N]) -> Option<String> {
    clauses.into_iter().flatten().reduce(|all, next| format!("{all}; {next}"))
}
