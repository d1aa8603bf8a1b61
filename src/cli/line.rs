//! Reads a typed slash command, such as `/whatif dcss turns:45k 40k`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::commands::{Action, Argument, Command, Input, Parameter, Takes};
use crate::error::{Refusal, refuse};
use crate::model::{Id, Player};
use crate::runtime::fetch::Upload;
use crate::text;
use crate::text::markdown::quote;
use crate::text::pairs::{self, Opening, first_word};

/// The same name, however it is capitalised, is always the same member.
pub fn player(name: &str) -> Player {
    let name = Player::imported(name.trim().trim_start_matches('@')).name;
    Player::member(Id::new(text::digest(text::fold(&name))), &name)
}

pub fn parse(commands: &[Command], line: &str) -> Result<Input, Refusal> {
    let (path, action, rest) = find_action(commands, line)?;
    let mut options = BTreeMap::new();
    for (parameter, value) in split_options(action, rest)? {
        let argument = argument(parameter, value).map_err(|cause| cause.of(&parameter.name))?;
        if options.insert(parameter.name.clone(), argument).is_some() {
            return refuse(format!("`{}` is given twice.", parameter.name));
        }
    }
    Ok(Input::Command { path, options })
}

/// The command's path, its action, and the rest of the line.
pub(super) fn find_action<'c, 'l>(
    commands: &'c [Command],
    line: &'l str,
) -> Result<(String, &'c Action, &'l str), Refusal> {
    let line = line.trim_start().trim_start_matches('/');
    // The names of those that Discord offers on a long press have several words.
    for command in commands.iter().filter(|command| command.target().is_some()) {
        if let Some((name, rest)) = line.split_at_checked(command.name.len())
            && name.eq_ignore_ascii_case(command.name)
        {
            return Ok((command.name.to_owned(), &command.actions[0], rest));
        }
    }
    let (name, rest) = first_word(line);
    let Some(command) = commands.iter().find(|command| command.name.eq_ignore_ascii_case(name))
    else {
        let names = commands.iter().map(|command| format!("`/{}`", command.name));
        return refuse(format!(
            "{} isn't a command. Try {}.",
            quote(name),
            text::list(names, "or")
        ));
    };
    if let Some(only) = command.action("") {
        return Ok((command.name.to_owned(), only, rest));
    }
    let (name, rest) = first_word(rest);
    match command.actions.iter().find(|action| action.name.eq_ignore_ascii_case(name)) {
        Some(action) => Ok((command.path(action), action, rest)),
        None => {
            let names = command.actions.iter().map(|action| format!("`{}`", action.name));
            refuse(format!("Follow `/{}` with {}.", command.name, text::list(names, "or")))
        }
    }
}

/// Each option that is named, with its value as a slice of `rest`.
pub(super) fn split_options<'a, 'l>(
    action: &'a Action,
    rest: &'l str,
) -> Result<Vec<(&'a Parameter, &'l str)>, Refusal> {
    let parameter = |name: &str| action.parameter(name);
    let opens = |opening: &Opening| {
        opening.mark == ':' && (parameter(opening.name).is_some() || resembles_an_option(opening))
    };
    let pairs = pairs::read(rest, opens).map_err(|word| unknown_option(action, word, false))?;
    let option = |(index, (name, value))| {
        Ok((parameter(name).ok_or_else(|| unknown_option(action, name, index > 0))?, value))
    };
    pairs.into_iter().enumerate().map(option).collect()
}

/// True of a mistyped `trns:50k`, but not of `Zot:5`, `4:39`, `sorry:` or `https://…`.
fn resembles_an_option(&Opening { name, rest, .. }: &Opening) -> bool {
    let is_name = name.len() > 1 && name.chars().all(|c| c.is_ascii_lowercase() || c == '_');
    is_name && rest.starts_with(|c: char| !c.is_whitespace()) && !rest.starts_with("//")
}

fn unknown_option(action: &Action, word: &str, follows_a_value: bool) -> Refusal {
    let name = quote(word.split_once(':').map_or(word, |(name, _)| name));
    if action.parameters.is_empty() {
        return Refusal::new(format!("This command takes no options, so leave out {name}."));
    }
    let names = action.parameters.iter().map(|parameter| format!("`{}:`", parameter.name));
    let hint = if follows_a_value { " If it is part of a value, put that in quotes." } else { "" };
    Refusal::new(format!("{name} isn't an option here. Use {}.{hint}", text::list(names, "or")))
}

pub(super) fn argument(parameter: &Parameter, value: &str) -> Result<Argument, Refusal> {
    if value.trim().is_empty() {
        return refuse("give a value after the colon.");
    }
    Ok(match parameter.takes {
        Takes::Player => Argument::Player(player(value)),
        Takes::Channel | Takes::Role => Argument::Id(channel_or_role(value)),
        Takes::File => Argument::File(upload(value.into())?),
        Takes::Value(_) | Takes::OneOf(_) | Takes::Stored(_) => Argument::Text(value.to_owned()),
    })
}

/// A number is its own id. A name's first twelve letters are read as a negative number in base 36,
/// so that [`name_of`] can show it again without a table of names.
pub(super) fn channel_or_role(name: &str) -> i64 {
    let letters: String = name.chars().filter(char::is_ascii_alphanumeric).take(12).collect();
    let number = name.trim_start_matches(['#', '@']).parse().ok().filter(|&id| id > 0);
    number.unwrap_or_else(|| -i64::from_str_radix(&letters, 36).unwrap_or(1))
}

pub(super) fn name_of(id: i64) -> String {
    if id >= 0 {
        return id.to_string();
    }
    let rests =
        std::iter::successors(Some(id.unsigned_abs()), |rest| (*rest >= 36).then_some(rest / 36));
    let letters: Vec<char> =
        rests.filter_map(|rest| char::from_digit((rest % 36) as u32, 36)).collect();
    letters.iter().rev().collect()
}

fn upload(path: PathBuf) -> Result<Upload, Refusal> {
    match path.metadata() {
        Ok(file) if file.is_file() => Ok(Upload::Path(path)),
        _ => refuse(format!("there is no file at {}.", quote(&path.to_string_lossy()))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::commands::{Audience, Reply};
    use crate::scoring::Kind;

    fn read(line: &str) -> Result<String, String> {
        let text = Takes::Value(Kind::Text { longest: 99 });
        let options = [("turns", text.clone()), ("note", text), ("channel", Takes::Channel)];
        let mut action = Action::new("dcss", "", async |_| Ok(Reply::default()));
        action.parameters = (options.into_iter().chain([("file", Takes::File)]))
            .map(|(name, takes)| Parameter {
                name: name.into(),
                help: String::new(),
                takes,
                required: false,
            })
            .collect();
        let audience = Audience::Members;
        let commands = [Command { name: "submit", help: "", audience, actions: vec![action] }];
        let Input::Command { path, options } =
            parse(&commands, line).map_err(|refusal| refusal.to_string())?
        else {
            unreachable!("a line is never a press")
        };
        assert_eq!(path, "submit dcss");
        let values = options.into_values().map(|argument| match argument {
            Argument::Text(text) => text,
            other => format!("{other:?}"),
        });
        Ok(values.collect::<Vec<_>>().join("|"))
    }

    #[test]
    fn a_value_runs_to_the_next_option() {
        for (line, values) in [
            ("/submit dcss turns:45k 40k note:slain by an orc ", "slain by an orc|45k 40k"),
            (" Submit  DCSS turns: 45k", "45k"),
            ("submit dcss note:zot:5, D:3 or 4:39", "zot:5, D:3 or 4:39"),
            ("submit dcss note:see: https://a.example/b", "see: https://a.example/b"),
            ("submit dcss note:\"a turns:5 b\" turns:'6'", "a turns:5 b|6"),
            ("submit dcss note:“é turns:5”", "é turns:5"),
            ("submit dcss note:'tis Bob's", "'tis Bob's"),
            ("submit dcss channel:#42", "Id(42)"),
        ] {
            assert_eq!(read(line).as_deref(), Ok(values), "{line}");
        }
    }

    #[test]
    fn a_refusal_says_what_would_work() {
        for (line, advice) in [
            ("/sumbit dcss", "Try `/submit`."),
            ("/submit", "Follow `/submit` with `dcss`."),
            ("/submit dcss 50k", "Use `turns:`, `note:`, `channel:` or `file:`."),
            ("/submit dcss note:a trns:5", "“trns” isn't an option here."),
            ("/submit dcss note: turns:5", "`note`: give a value"),
            ("/submit dcss turns:5 turns:6", "`turns` is given twice."),
            ("/submit dcss file:no such file", "`file`: there is no file at “no such file”."),
        ] {
            let refusal = read(line).unwrap_err();
            assert!(refusal.contains(advice), "{line}: {refusal}");
        }
    }

    #[test]
    fn a_name_is_one_member_in_any_case() {
        assert_eq!(player("@ADA ").id, player("ada").id);
        assert_eq!(player("@Ada").name, "Ada");
        assert!(player("Ada").id.user().is_some());
    }
}
