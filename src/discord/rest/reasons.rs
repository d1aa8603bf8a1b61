//! Why Discord refused a call, or why its JSON couldn't be read, in a form that is safe to log.
//!
//! Both kinds of reason quote the value at fault, which may be a token or what a user typed.

use serde_json::Value;

/// A refused command tree can have an error for every option.
const MAX_ERRORS: usize = 20;

/// Each error in Discord's `errors` object, after the path of the field that it is about.
pub fn of_refusal(errors: &Value) -> Vec<String> {
    let mut found = Vec::new();
    collect(errors, "", &mut found);
    found.truncate(MAX_ERRORS);
    found
}

fn collect(errors: &Value, path: &str, found: &mut Vec<String>) {
    for (key, inner) in errors.as_object().into_iter().flatten() {
        if key != "_errors" {
            collect(inner, &format!("{path}/{key}"), found);
            continue;
        }
        for error in inner.as_array().into_iter().flatten() {
            let text = |name: &str| error[name].as_str().unwrap_or_default();
            let message = without_quoted(text("message"), '"');
            found.push(format!("{path} {}: {message}", text("code")).trim().to_owned());
        }
    }
}

pub fn of_unreadable(error: &serde_json::Error) -> String {
    let reason = error.to_string();
    // Only here is the word in backticks one of serenity's, and not a value.
    if reason.starts_with("missing field") {
        return reason;
    }
    without_quoted(&without_quoted(&reason, '"'), '`')
}

/// Cuts from the first mark to the last, since a value may hold such marks itself.
fn without_quoted(text: &str, mark: char) -> String {
    let Some((before, rest)) = text.split_once(mark) else { return text.to_owned() };
    let after = rest.rsplit_once(mark).map_or("", |(_, after)| after);
    format!("{before}…{after}")
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;

    #[derive(Debug, serde::Deserialize)]
    enum Shape {
        Round,
    }

    #[test]
    fn a_reason_keeps_its_cause_and_loses_the_value() {
        let typed = json!("my \"secret\" `words`");
        let number = from_value::<u64>(typed.clone()).unwrap_err();
        assert_eq!(of_unreadable(&number), "invalid type: string …, expected u64");
        let variant = of_unreadable(&from_value::<Shape>(typed).unwrap_err());
        assert_eq!(variant, "unknown variant …");
    }
}
