//! A whole look-up: whose games, which of them, and what to show.

use super::condition::{Condition, Conditions, Test};
use super::show::Show;
use super::showing::Showing;
use super::syntax::{self, lacking};
use super::vocabulary::Vocabulary;
use crate::error::{Refusal, refuse};
use crate::scoring::Game;
use crate::text::{self, markdown::quote, pairs::first_word};

const LACKING_FLAGS: [&str; 5] = ["-tv", "-ttyrec", "-random", "-count", "-game"];
/// Sequell's other commands, and what does their work here.
const COMMANDS: [(&str, &str); 5] = [
    ("!lm", "milestones"),
    ("!streak", "streaks (use `/streaks`)"),
    ("!gamesby", "a career (use `/stats`)"),
    ("!greatplayer", "what is left to win (use `/stats`)"),
    ("!greaterplayer", "what is left to win (use `/stats`)"),
];

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Subject {
    /// `.`, or no subject.
    Asker,
    /// By their id in Discord.
    Member(i64),
    /// `@Ann`: the member of that name, or else the name.
    Called(String),
    Here,
    Name(String),
    /// `*`.
    Anyone,
}

#[derive(Debug, Clone)]
pub struct Lookup {
    pub subject: Subject,
    pub conditions: Conditions,
    /// The `B` of `A / B`.
    pub share: Option<Conditions>,
    pub show: Show,
    /// `-log`: only the morgue is wanted.
    pub log: bool,
    pub graph: bool,
    /// The same text with `.` before its subject.
    of_the_asker: String,
}

impl Lookup {
    pub fn parse(game: &Game, typed: &str) -> Result<Self, Refusal> {
        syntax::check_length(typed)?;
        let (vocabulary, typed) = (Vocabulary::of(game), text::tidy(typed));
        let (first, after) = first_word(&typed);
        let command = first.to_lowercase();
        if let Some((_, what)) = COMMANDS.iter().find(|(name, _)| *name == command) {
            return Err(lacking(first, what));
        }
        // Alone or before conditions, `!won` is a condition too.
        if let ("!won", (Subject::Name(name), _)) = (command.as_str(), subject(after))
            && Conditions::parse(game, &name).is_err()
        {
            return Err(lacking(first, "a player's wins (use `NAME won s=char`)"));
        }
        let is_command = ["!lg", "!hs", "!log"].contains(&command.as_str());
        let (lead, query) = if is_command { (first, after) } else { ("", &*typed) };
        let ((subject, rest), of_the_asker) = (subject(query), format!("{lead} . {query}"));

        let (mut conditions, mut share) = (Conditions::default(), None);
        let (mut showing, mut log, mut graph) = (Showing::default(), command == "!log", false);
        let (rest, having) = rest.split_once("?:").unwrap_or((rest, ""));
        showing.having = syntax::terms(having)?;
        for term in syntax::terms(rest)? {
            match term.text.to_lowercase().as_str() {
                "-log" => log = true,
                "-graph" => graph = true,
                "/" if share.is_some() => return refuse("A ratio has one `/`."),
                "/" => share = Some(Conditions::default()),
                _ if showing.take(&term)? => {}
                flag if flag.starts_with('-') && !flag.starts_with("--") => {
                    return Err(unknown_flag(flag));
                }
                _ => share.as_mut().unwrap_or(&mut conditions).add(&vocabulary, &term)?,
            }
        }
        if share.as_ref().is_some_and(Conditions::is_empty) {
            return refuse("Follow `/` with conditions, such as `/ won`.");
        }
        let is_ordered = |it: &Showing| ["max", "min"].iter().any(|o| it.options.contains_key(o));
        if command == "!hs" && !is_ordered(&showing) {
            showing.options.insert("max", "score");
        }
        let show = showing.finish(&vocabulary, share.is_some())?;
        match &show {
            Show::Groups(_) | Show::Totals(_) if log => {
                return refuse("`-log` is for one game, not for groups or totals.");
            }
            Show::Game(_) | Show::Totals(_) if graph => {
                return refuse("`-graph` draws groups. Add `s=`, such as `s=god`.");
            }
            // A run with no time isn't the fastest.
            Show::Game(pick) if is_ordered(&showing) => {
                conditions.push(Condition::Test(pick.order.clone(), Test::Present));
            }
            _ => {}
        }
        Ok(Self { subject, conditions, share, show, log, graph, of_the_asker })
    }

    /// What it asks if its first word is a term and no name, as in `won max=sc`.
    pub fn without_subject(&self, game: &Game) -> Option<Self> {
        Self::parse(game, &self.of_the_asker).ok()
    }
}

fn unknown_flag(flag: &str) -> Refusal {
    let name = flag.split(':').next().unwrap_or(flag);
    if LACKING_FLAGS.contains(&name) || name == "-graph" {
        return lacking(flag, "an option");
    }
    let nearest = text::nearest(flag, ["-log", "-graph"]).unwrap_or_default();
    Refusal::new(format!("{} isn't an option. Did you mean `{nearest}`?", quote(flag)))
}

/// The subject, and the text after it. A first word that can't be a name is a term.
fn subject(text: &str) -> (Subject, &str) {
    let (word, rest) = first_word(text);
    let mention = word.strip_prefix("<@").and_then(|id| id.strip_suffix('>'));
    if let Some(Ok(user)) = mention.map(|id| id.trim_start_matches('!').parse()) {
        return (Subject::Member(user), rest);
    }
    let is_name = word.starts_with(char::is_alphanumeric)
        && word.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c))
        && !rest.trim_start().starts_with(['=', '<', '>']);
    let subject = match (word, word.split_at_checked(1)) {
        (".", _) => Subject::Asker,
        ("*", _) => Subject::Anyone,
        _ if word.eq_ignore_ascii_case("here") => Subject::Here,
        (_, Some(("@", name))) if !name.is_empty() => Subject::Called(name.to_owned()),
        (_, Some((":", name))) if !name.is_empty() => Subject::Name(name.to_owned()),
        _ if is_name => Subject::Name(word.to_owned()),
        _ => return (Subject::Asker, text),
    };
    (subject, rest)
}
