//! `fill_form`: a list of steps, or an object of names and values.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::arguments::Step;
use super::needs_ref;
use crate::action::{FieldValue, FormValues, Submit, flag};
use crate::driver::LiveError;
use crate::tools::lenient::{Json, spelled};
use crate::tools::schema::JsonObject;
use crate::tools::tool::{Call, Reply, page_text};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FillForm {
    /// As for execute_action
    #[schemars(with = "Option<Vec<Step>>")]
    fields: Option<Value>,
    /// Or JSON: {"label or name": value}
    values: Option<Json<JsonObject>>,
    /// With values: its id
    form: Option<String>,
    /// With values: true, or a button's name
    submit: Option<String>,
}

pub async fn fill_form(call: Call<'_>, FillForm { fields, values, form, submit }: FillForm) -> Reply {
    let form = form.filter(|form| !form.trim().is_empty());
    let submit = submit.map_or(Submit::No, |written| match flag(&written) {
        // Any other number is a ref.
        Some(true) if written.trim() != "1" => Submit::Yes,
        Some(false) => Submit::No,
        _ => Submit::By(written),
    });
    // Models that must fill in every argument send the other one empty.
    let fields = fields.filter(|fields| fields.as_array().is_none_or(|steps| !steps.is_empty()));
    match (fields, values.map(|Json(values)| values).filter(|values| !values.is_empty())) {
        (Some(Value::Object(named)), None) | (None, Some(named)) => {
            let mut values = Vec::new();
            gather("", named, &mut values)?;
            call.session.fill_values(&FormValues { values, form, submit }).await.map(page_text)
        }
        (Some(_), Some(_)) => Err(LiveError::invalid("Give `fields` or `values`, not both.")),
        (Some(_), None) if form.is_some() || submit != Submit::No => {
            Err(LiveError::invalid("`form` and `submit` go with `values`. End `fields` with a click."))
        }
        (Some(steps), None) => {
            let unread = |why| LiveError::invalid(format!("`fields` is a list of {{ref, action, value}}: {why}."));
            let steps: Vec<Step> = serde_json::from_value(steps).map_err(unread)?;
            let steps = steps.iter().map(|step| Ok((step.target().ok_or_else(needs_ref)?, step.action()?)));
            call.session.fill(&steps.collect::<Result<Vec<_>, LiveError>>()?).await.map(page_text)
        }
        (None, None) => Err(LiveError::invalid("Give from 1 to 100 `fields`, or `values`.")),
    }
}

/// A name inside an object follows that of the object, as in `address[city]`.
fn gather(start: &str, named: JsonObject, values: &mut Vec<(String, FieldValue)>) -> Result<(), LiveError> {
    for (name, value) in named {
        let name = if start.is_empty() { name } else { format!("{start}[{name}]") };
        match value {
            Value::Null => {}
            Value::Object(inner) => gather(&name, inner, values)?,
            Value::Bool(flag) => values.push((name, flag.into())),
            Value::Array(items) if items.iter().any(|item| item.is_object() || item.is_array() || item.is_null()) => {
                return Err(LiveError::invalid("A list in `values` holds only options, as texts or numbers."));
            }
            Value::Array(items) => values.push((name, FieldValue::List(items.into_iter().map(spelled).collect()))),
            scalar => values.push((name, FieldValue::Text(spelled(scalar)))),
        }
    }
    Ok(())
}
