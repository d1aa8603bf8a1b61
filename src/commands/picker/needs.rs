//! The games without which a command or an option is of no use.

use crate::commands::kit::Command;
use crate::games::training::Rules;
use crate::games::{self, dcss};
use crate::scoring::{Catalogue, Game};

type Need = fn(&Catalogue) -> bool;

const DCSS: Need = |games| games.is_played(&dcss::GAME);
const WEIGHTS: Need = |games| games.played().any(|game| !game.weights.is_empty());
const WINS: Need = |games| games.played().any(|game| game.has_wins());
const TEAMS: Need = |games| games.played().any(|game| game.teams.is_some());
const CLASSIC: Need = |games| games.is_played(Rules::Classic.game());
const REMASTER: Need = |games| games.is_played(Rules::Remaster.game());
const EITHER_RULES: Need = |games| CLASSIC(games) || REMASTER(games);
const BOTH_RULES: Need = |games| CLASSIC(games) && REMASTER(games);
/// A server that has chosen nothing keeps everything.
const OWN_GAMES: Need = |games| {
    games.iter().any(|game| game.own.is_some()) || games.iter().all(|game| games.is_played(game))
};
/// A built-in game's sheet goes through `/submit custom` too.
const OWN_GAMES_OR_SHEETS: Need =
    |games| OWN_GAMES(games) || games.played().any(|game| game.readers.is_none());

/// By command or subcommand. One that is named after a game needs that game, and isn't listed.
const COMMANDS: &[(&str, Need)] = &[
    ("account", DCSS),
    ("floor", EITHER_RULES),
    ("iam", DCSS),
    ("leaderboard custom", OWN_GAMES),
    ("lookup", DCSS),
    ("mod account", DCSS),
    ("mod accounts", DCSS),
    ("pace", DCSS),
    ("plan", EITHER_RULES),
    ("preset", WEIGHTS),
    ("run leave", TEAMS),
    ("run team", TEAMS),
    ("stats", DCSS),
    ("streaks", WINS),
    ("submit custom", OWN_GAMES_OR_SHEETS),
    ("submit morgue", DCSS),
    ("target", DCSS),
    ("whatif custom", OWN_GAMES),
];

/// The same for options.
const OPTIONS: &[(&str, &str, Need)] = &[
    ("board", "preset", WEIGHTS),
    ("event", "gods", DCSS),
    ("event", "min_runes", DCSS),
    ("event", "preset", WEIGHTS),
    ("event", "template", DCSS),
    ("floor", "rules", BOTH_RULES),
    ("mod import", "linked_only", DCSS),
    ("plan", "done", CLASSIC),
    ("plan", "floor_boost", REMASTER),
    ("plan", "prestige", CLASSIC),
    ("plan", "rules", BOTH_RULES),
    ("records", "scope", DCSS),
    ("run show", "milestones", DCSS),
    ("setup", "feed", DCSS),
    ("setup", "feed_channel", DCSS),
    ("streaks", "scope", DCSS),
];

/// These have the filters of every game as options.
const FILTERED: [&str; 2] = ["board", "event"];

fn is_under(path: &str, listed: &str) -> bool {
    path.strip_prefix(listed).is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
}

fn game_named_by(path: &str) -> Option<&'static Game> {
    let (_, subcommand) = path.split_once(' ')?;
    games::built_in().iter().map(AsRef::as_ref).find(|game| game.key == subcommand)
}

pub fn any_in(command: &Command) -> bool {
    let listed = COMMANDS.iter().map(|it| it.0).chain(OPTIONS.iter().map(|it| it.0));
    listed.chain(FILTERED).any(|path| is_under(path, command.name))
        || command.actions.iter().any(|action| game_named_by(&command.path(action)).is_some())
}

pub fn are_met(path: &str, games: &Catalogue) -> bool {
    COMMANDS.iter().all(|(listed, need)| !is_under(path, listed) || need(games))
        && game_named_by(path).is_none_or(|game| games.is_played(game))
}

pub fn are_met_by_option(path: &str, option: &str, games: &Catalogue) -> bool {
    let filters_by_it = |game: &Game| game.filters.iter().any(|it| it.field.name == option);
    if FILTERED.iter().any(|listed| is_under(path, listed))
        && games::built_in().iter().any(|game| filters_by_it(game))
    {
        return games.played().any(|game| filters_by_it(game));
    }
    OPTIONS
        .iter()
        .all(|(listed, name, need)| !is_under(path, listed) || *name != option || need(games))
}
