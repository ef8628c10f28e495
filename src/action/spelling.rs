//! An action as flat keys, which is how tools, plans and flows all write one.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Action, Distance, Verb, Wait};

/// A verb with whatever keys were given. Those that the verb has no use for are passed over.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spelling<T> {
    pub action: Verb,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tab: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<T>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pages: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pixels: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text_gone: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selector: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quantity: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeout: Option<f64>,
}

/// A key that a verb needs is missing, or has no usable value.
#[derive(Debug, thiserror::Error)]
#[error("`{verb}` needs `{key}`")]
pub struct Lacking {
    verb: Verb,
    key: &'static str,
}

impl<T> Spelling<T> {
    pub fn of(action: Verb, value: Option<String>) -> Self {
        Self {
            action,
            url: None,
            tab: None,
            to: None,
            value,
            pages: None,
            pixels: None,
            text: None,
            text_gone: None,
            selector: None,
            options: Vec::new(),
            quantity: None,
            timeout: None,
        }
    }
}

impl<T> TryFrom<Spelling<T>> for Action<T> {
    type Error = Lacking;

    fn try_from(spelling: Spelling<T>) -> Result<Self, Lacking> {
        let Spelling {
            action: verb,
            url,
            tab,
            to,
            value,
            pages,
            pixels,
            text,
            text_gone,
            options,
            quantity,
            timeout,
            ..
        } = spelling;
        let lacking = |key| Lacking { verb, key };
        let (url, tab, value) = (url.ok_or(lacking("url")), tab.ok_or(lacking("tab")), value.ok_or(lacking("value")));
        let written = value.as_deref().ok().filter(|written| !written.trim().is_empty());
        let point = written.map(str::parse).transpose().map_err(|()| lacking("value: x,y"));
        let place = written.map(str::parse).transpose().map_err(|()| lacking("value: before, after or x,y"));
        Ok(match verb {
            Verb::Click => point?.map_or(Self::Click, Self::ClickAt),
            Verb::DoubleClick => Self::DoubleClick(point?),
            Verb::RightClick => Self::RightClick(point?),
            Verb::Append => Self::Append(value?),
            Verb::Tick => Self::Check(true),
            Verb::Untick => Self::Check(false),
            Verb::Toggle => Self::Toggle,
            Verb::Clear => Self::Clear,
            Verb::Type => Self::Type(value?),
            Verb::Select => Self::Select(value?),
            Verb::Hover => Self::Hover,
            Verb::PressKey => Self::Press(value?),
            Verb::Upload => {
                let names = value?.replace("\r\n", "\n");
                Self::Upload(names.trim_end_matches('\n').split('\n').map(Into::into).collect())
            }
            Verb::Drag => match (to.ok_or(lacking("to"))?, place?) {
                (onto, Some(place)) => Self::DragTo(onto, place),
                (onto, None) => Self::Drag(onto),
            },
            Verb::Scroll => Self::Scroll(pixels.map_or(Distance::Pages(pages.unwrap_or(1.0)), Distance::Pixels)),
            Verb::Wait => {
                let limit = timeout.map_or(Ok(Wait::USUAL), Duration::try_from_secs_f64);
                let wait = Wait { text, text_gone, limit: limit.map_err(|_| lacking("timeout"))? };
                match (spelling.selector, url.ok()) {
                    (None, None) => Self::Wait(wait),
                    (selector, url) => Self::WaitUntil { wait, selector, url },
                }
            }
            Verb::AcceptDialog => Self::AcceptDialog(value.ok()),
            Verb::DismissDialog => Self::DismissDialog,
            Verb::AddToCart => {
                let pairs = options.iter().map(|option| option.split_once('=').unwrap_or(("", option)));
                Self::AddToCart { options: pairs.map(|(name, value)| (name.into(), value.into())).collect(), quantity }
            }
            Verb::Open => Self::Open(url?),
            Verb::Back => Self::Back,
            Verb::Forward => Self::Forward,
            Verb::Reload => Self::Reload,
            Verb::OpenTab => Self::OpenTab { name: tab?, url: url? },
            Verb::SwitchTab => Self::SwitchTab(tab?),
            Verb::CloseTab => Self::CloseTab(tab?),
        })
    }
}

impl<T> From<Action<T>> for Spelling<T> {
    fn from(action: Action<T>) -> Self {
        let bare = Self::of(action.verb(), None);
        match action {
            Action::Click | Action::Check(_) | Action::Hover | Action::DismissDialog => bare,
            Action::Toggle | Action::Clear | Action::Back | Action::Forward | Action::Reload => bare,
            Action::ClickAt(point) => Self { value: Some(point.to_string()), ..bare },
            Action::DoubleClick(point) | Action::RightClick(point) => {
                Self { value: point.map(|point| point.to_string()), ..bare }
            }
            Action::DragTo(onto, place) => Self { to: Some(onto), value: Some(place.to_string()), ..bare },
            Action::Type(value) | Action::Append(value) | Action::Select(value) | Action::Press(value) => {
                Self { value: Some(value), ..bare }
            }
            Action::Upload(files) => {
                let names: Vec<_> = files.iter().map(|file| file.to_string_lossy()).collect();
                Self { value: Some(names.join("\n")), ..bare }
            }
            Action::Drag(onto) => Self { to: Some(onto), ..bare },
            Action::Scroll(Distance::Pages(pages)) => Self { pages: Some(pages), ..bare },
            Action::Scroll(Distance::Pixels(pixels)) => Self { pixels: Some(pixels), ..bare },
            Action::Wait(Wait { text, text_gone, limit }) => {
                Self { text, text_gone, timeout: (limit != Wait::USUAL).then_some(limit.as_secs_f64()), ..bare }
            }
            Action::WaitUntil { wait, selector, url } => Self { selector, url, ..Action::Wait(wait).into() },
            Action::AcceptDialog(value) => Self { value, ..bare },
            Action::AddToCart { options, quantity } => {
                let spell = |(name, value): (String, String)| match name.replace('=', " ") {
                    name if name.is_empty() && !value.contains('=') => value,
                    name => format!("{name}={value}"),
                };
                Self { options: options.into_iter().map(spell).collect(), quantity, ..bare }
            }
            Action::Open(url) => Self { url: Some(url), ..bare },
            Action::OpenTab { name, url } => Self { tab: Some(name), url: Some(url), ..bare },
            Action::SwitchTab(name) | Action::CloseTab(name) => Self { tab: Some(name), ..bare },
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::action::{Place, Point, Target};

    fn read(written: &Value) -> Result<Action, String> {
        serde_json::from_value(written.clone()).map_err(|error| error.to_string())
    }

    #[test]
    fn an_action_reads_and_writes_with_the_keys_of_a_plan() {
        let wait = Wait { text: None, text_gone: Some("Busy".into()), limit: Duration::from_secs(30) };
        let options = vec![("size".into(), "M".into()), (String::new(), "navy".into()), (String::new(), "a=b".into())];
        for (action, written) in [
            (Action::Check(false), json!({"action": "untick"})),
            (Action::Press("Enter".into()), json!({"action": "press_key", "value": "Enter"})),
            (Action::Upload(vec!["a".into(), "b".into()]), json!({"action": "upload", "value": "a\nb"})),
            (Action::Drag(Target::Ref(7)), json!({"action": "drag", "to": 7})),
            (Action::DragTo(Target::Ref(7), Place::After), json!({"action": "drag", "to": 7, "value": "after"})),
            (Action::ClickAt(Point { x: 4.0, y: 2.5 }), json!({"action": "click", "value": "4,2.5"})),
            (Action::RightClick(None), json!({"action": "right_click"})),
            (Action::Drag("list-done".into()), json!({"action": "drag", "to": "list-done"})),
            (Action::Scroll(Distance::Pixels(-40.0)), json!({"action": "scroll", "pixels": -40.0})),
            (Action::Wait(wait), json!({"action": "wait", "text_gone": "Busy", "timeout": 30.0})),
            (Action::AcceptDialog(None), json!({"action": "accept_dialog"})),
            (
                Action::AddToCart { options, quantity: Some(2) },
                json!({"action": "add_to_cart", "options": ["size=M", "navy", "=a=b"], "quantity": 2}),
            ),
            (
                Action::OpenTab { name: "b".into(), url: "https://a.test/".into() },
                json!({"action": "open_tab", "url": "https://a.test/", "tab": "b"}),
            ),
        ] {
            assert_eq!(json!(action), written);
            assert_eq!(read(&written), Ok(action));
        }
    }

    #[test]
    fn what_a_verb_lacks_is_named() {
        assert_eq!(read(&json!({"action": "drag"})), Err("`drag` needs `to`".into()));
        assert_eq!(read(&json!({"action": "press_key"})), Err("`press_key` needs `value`".into()));
        assert_eq!(read(&json!({"action": "wait", "timeout": -1})), Err("`wait` needs `timeout`".into()));
    }
}
