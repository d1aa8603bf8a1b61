//! One input of a game: its name, its help, and how its text is read.

use std::borrow::Cow;
use std::marker::PhantomData;

use rust_decimal::Decimal;

use super::Value;
use super::value::Stat;
use crate::error::{Refusal, refuse};
use crate::text::markdown::{escape, quote};
use crate::text::{self, duration, number};

/// The most decimal places in a typed figure.
const PLACES: u32 = 3;
const MAX_TIME: i64 = 10_000 * 3_600;

#[derive(Debug, Clone, Copy)]
pub enum Kind {
    Flag,
    /// A small count, which Discord bounds as it is typed.
    Count {
        min: i64,
        max: i64,
    },
    /// A large whole number, typed as text so that `50k` works.
    Quantity {
        min: i64,
        max: i64,
    },
    Decimal {
        min: i64,
        max: i64,
    },
    /// Whole or not, up to `most` either side of zero. `1,200` is over a thousand.
    Number {
        most: i64,
    },
    /// A decimal number of minutes, or a time.
    Minutes {
        max: i64,
    },
    Duration,
    /// A time that keeps its thousandths of a second.
    PreciseDuration,
    Choice(&'static [&'static str]),
    Text {
        longest: usize,
    },
    /// Text with usual values, though others are accepted.
    Named {
        usual: fn() -> Vec<String>,
        read: fn(&str) -> Result<String, Refusal>,
    },
}

/// Its texts are borrowed in a built-in game, and owned in one that is made while the bot runs.
#[derive(Debug, Clone)]
pub struct Field {
    pub name: Cow<'static, str>,
    pub help: Cow<'static, str>,
    pub kind: Kind,
    pub required: bool,
}

/// A built-in game's field, with the Rust type of its answer.
#[derive(Debug, Clone, Copy)]
pub struct Key<T> {
    pub name: &'static str,
    pub help: &'static str,
    pub kind: Kind,
    pub required: bool,
    answer: PhantomData<T>,
}

impl<T> Key<T> {
    pub const fn new(name: &'static str, help: &'static str, kind: Kind) -> Self {
        Self { name, help, kind, required: false, answer: PhantomData }
    }

    pub const fn required(self) -> Self {
        Self { required: true, ..self }
    }

    pub const fn field(&self) -> Field {
        let Self { name, help, kind, required, .. } = *self;
        Field { name: Cow::Borrowed(name), help: Cow::Borrowed(help), kind, required }
    }
}

impl Key<bool> {
    pub const fn flag(name: &'static str, help: &'static str) -> Self {
        Self::new(name, help, Kind::Flag)
    }
}

impl Key<i64> {
    pub const fn count(name: &'static str, help: &'static str, min: i64, max: i64) -> Self {
        Self::new(name, help, Kind::Count { min, max })
    }

    pub const fn quantity(name: &'static str, help: &'static str, max: i64) -> Self {
        Self::new(name, help, Kind::Quantity { min: 0, max })
    }
}

impl Field {
    pub fn read(&self, text: &str) -> Result<Value, Refusal> {
        self.kind.read(text).map_err(|refusal| refusal.of(&self.name))
    }

    /// The usual name most like this one, unless it is usual itself or, like a version, a number.
    pub fn nearest_if_unknown(&self, text: &str) -> Result<Option<String>, Refusal> {
        let Kind::Named { usual, .. } = self.kind else { return Ok(None) };
        let (name, usual) = (self.read(text)?.to_string(), usual());
        let is_unknown = !usual.contains(&name) && name.starts_with(char::is_alphabetic);
        Ok(text::nearest(&name, usual).filter(|_| is_unknown))
    }

    pub fn missing(&self) -> Refusal {
        Refusal::new(format!("`{}` is missing ({}).", self.name, self.help))
    }

    /// The value as a reply shows it.
    pub fn show(&self, value: &Value) -> String {
        match (self.kind, value) {
            (Kind::Duration, Value::Whole(seconds)) => duration::show(*seconds),
            (Kind::PreciseDuration, _) => {
                duration::show_precise(value.number().unwrap_or_default())
            }
            (_, Value::Flag(flag)) => if *flag { "yes" } else { "no" }.to_owned(),
            (Kind::Text { .. } | Kind::Named { .. }, _) => escape(&value.to_string()),
            _ => Decimal::from_value(value).map_or_else(|| value.to_string(), number::show),
        }
    }

    /// The value as [`Field::read`] reads it back.
    pub fn spell(&self, value: &Value) -> String {
        match (self.kind, value) {
            (Kind::Duration, Value::Whole(seconds)) => duration::spell(*seconds),
            (Kind::PreciseDuration, _) => {
                duration::spell_precise(value.number().unwrap_or_default())
            }
            _ => value.to_string(),
        }
    }
}

impl Kind {
    pub fn is_time(self) -> bool {
        matches!(self, Self::Duration | Self::PreciseDuration)
    }

    pub fn read(self, text: &str) -> Result<Value, Refusal> {
        let text = &text::tidy(text);
        match self {
            Self::Flag => read_flag(text).map(Value::Flag),
            // Advice on writing thousands would be no help.
            Self::Count { min, max: max @ ..1_000 }
                if !text.contains(|c: char| c.is_ascii_digit()) =>
            {
                refuse(format!("{} isn't a number. Give one from {min} to {max}.", quote(text)))
            }
            Self::Count { min, max } | Self::Quantity { min, max } => {
                // A screen may print a share as `x45%`.
                within(number::read_whole(text.trim_start_matches(['x', '×']))?, min, max)
                    .map(Value::Whole)
            }
            Self::Decimal { min, max } => read_decimal(text, min, max),
            Self::Number { most } => match number::read_whole(text) {
                // `1.200` is for the reading of decimals to call ambiguous.
                Ok(whole) if text.contains(',') || number::read_decimal(text).is_ok() => {
                    within(whole, -most, most).map(Value::Whole)
                }
                _ => read_decimal(text, -most, most),
            },
            Self::Minutes { max } => match duration::read(text) {
                Ok(seconds) => {
                    let minutes = Decimal::from(seconds) / Decimal::from(60);
                    within(minutes.round_dp(PLACES), 0, max).map(Decimal::into_value)
                }
                Err(_) => read_decimal(text, 0, max),
            },
            Self::Duration => match duration::read(text)? {
                seconds @ 1..=MAX_TIME => Ok(Value::Whole(seconds)),
                _ => refuse(format!("{} must be between 1 second and 10,000 hours.", quote(text))),
            },
            Self::PreciseDuration => match duration::read_precise(text)? {
                seconds if seconds.is_zero() || seconds > MAX_TIME.into() => {
                    refuse(format!("{} must be over 0, and up to 10,000 hours.", quote(text)))
                }
                seconds if seconds.is_integer() => duration::read(text).map(Value::Whole),
                seconds => Ok(seconds.into_value()),
            },
            Self::Choice(choices) => {
                match choices.iter().find(|choice| text::keyword(choice) == text::keyword(text)) {
                    Some(choice) => Ok(Value::Text((*choice).to_owned())),
                    None => refuse(format!("{} isn't {}.", quote(text), text::list(choices, "or"))),
                }
            }
            Self::Text { longest } => match text.chars().count() {
                0 => refuse("it is blank. Type something."),
                length if length > longest => {
                    refuse(format!("that is {length} characters; the most is {longest}."))
                }
                _ => Ok(Value::Text(text.clone())),
            },
            Self::Named { read, .. } => read(text).map(Value::Text),
        }
    }
}

fn read_flag(text: &str) -> Result<bool, Refusal> {
    match text.to_lowercase().as_str() {
        "true" | "t" | "yes" | "y" | "1" | "x" | "won" | "win" | "✓" | "wahr" | "vrai" => {
            Ok(true)
        }
        "false" | "f" | "no" | "n" | "0" | "lost" | "died" | "falsch" | "faux" => Ok(false),
        _ => refuse(format!("{} isn't yes or no.", quote(text))),
    }
}

fn read_decimal(text: &str, min: i64, max: i64) -> Result<Value, Refusal> {
    let number = number::read_decimal(text)?;
    if number.scale() > PLACES {
        return refuse(format!("{} has more than {PLACES} decimal places.", quote(text)));
    }
    within(number, min, max).map(Decimal::into_value)
}

fn within<T: Copy + Into<Decimal>>(number: T, min: i64, max: i64) -> Result<T, Refusal> {
    if (min.into()..=max.into()).contains(&number.into()) {
        return Ok(number);
    }
    let (number, min, max) = (number::show(number), number::show(min), number::show(max));
    refuse(format!("{number} is out of range. Use {min} to {max}."))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn field(kind: Kind) -> Field {
        Key::<()>::new("x", "", kind).field()
    }

    #[test]
    fn each_kind_reads_shows_and_spells_its_value() {
        for (kind, typed, shown, spelled) in [
            (Kind::Flag, "Yes", "yes", "true"),
            (Kind::Flag, "0", "no", "false"),
            (Kind::Quantity { min: 0, max: 50_000 }, "50k", "50,000", "50000"),
            (Kind::Decimal { min: -5, max: 5 }, "-0,125", "-0.125", "-0.1250"),
            (Kind::Minutes { max: 100 }, "1h 20m 30s", "80.5", "80.5"),
            (Kind::Number { most: 5_000 }, "1,200", "1,200", "1200"),
            (Kind::Number { most: 5_000 }, "1.5k", "1,500", "1500"),
            (Kind::Number { most: 5_000 }, "-12,5", "-12.5", "-12.5"),
            (Kind::Minutes { max: 100 }, "80,5", "80.5", "80.5"),
            (Kind::Duration, "6:53", "6:53", "0:06:53"),
            (Kind::Choice(&["a", "Abandoned 1"]), "ABANDONED1", "Abandoned 1", "Abandoned 1"),
            (Kind::Text { longest: 3 }, " a*b ", r"a\*b", "a*b"),
        ] {
            let (field, value) = (field(kind), field(kind).read(typed).unwrap());
            assert_eq!(
                (field.show(&value).as_str(), field.spell(&value).as_str()),
                (shown, spelled)
            );
            assert_eq!(field.read(spelled), Ok(value));
        }
    }

    #[test]
    fn a_refusal_names_the_option_and_what_would_work() {
        for (kind, typed, refusal) in [
            (Kind::Count { min: 0, max: 15 }, "16", "`x`: 16 is out of range. Use 0 to 15."),
            (
                Kind::Number { most: 5_000 },
                "1.200",
                "`x`: “1.200” could be 1200 or 1.2. Type 1200 or 1.2.",
            ),
            (Kind::Flag, "maybe", "`x`: “maybe” isn't yes or no."),
            (Kind::Choice(&["a", "b"]), "c", "`x`: “c” isn't a or b."),
            (Kind::Text { longest: 2 }, "abc", "`x`: that is 3 characters; the most is 2."),
            (Kind::Text { longest: 2 }, " ", "`x`: it is blank. Type something."),
            (Kind::Minutes { max: 9 }, "0.1234", "`x`: “0.1234” has more than 3 decimal places."),
            (Kind::Duration, "0:00", "`x`: “0:00” must be between 1 second and 10,000 hours."),
        ] {
            assert_eq!(field(kind).read(typed).unwrap_err().to_string(), refusal);
        }
    }
}
