//! What a button does, as the text that Discord keeps for it.
//!
//! Buttons outlive releases, so every spelling here must stay readable. None holds a server:
//! a press always acts in the server where it happens.

use std::fmt;
use std::str::FromStr;

use super::LeagueButton;
use crate::model::{
    ChannelId, EventId, Id, InteractionId, PlayerId, PostId, PresetId, RoleId, RunNumber, Search,
    SeasonId,
};

const MAX_ID_LENGTH: usize = 100;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ButtonId {
    /// `live` is set on a message that the bot keeps current, which a press must leave alone.
    /// No page means the presser's own.
    Board {
        board: BoardId,
        page: Option<i64>,
        live: bool,
    },
    Event {
        event: EventId,
        page: Option<i64>,
        live: bool,
    },
    Season {
        season: SeasonId,
        page: Option<i64>,
        live: bool,
    },
    League(LeagueButton),
    Profile {
        player: PlayerId,
        /// The one to chart, if not the latest.
        game: Option<String>,
        page: i64,
    },
    Queue {
        page: i64,
    },
    History {
        of: Topic,
        page: i64,
    },
    /// A choice in a board's menu.
    Refine {
        board: BoardRef,
        by: Refinement,
    },
    Run {
        run: RunNumber,
        view: RunView,
    },
    Approve(RunNumber),
    Reject(RunNumber),
    Void(RunNumber),
    Restore(RunNumber),
    Erase(PlayerId),
    Setup(SetupStep),
    Help(String),
    /// No page means the presser's own.
    Search {
        asked: Asked,
        page: Option<i64>,
    },
    /// With the options of a `/whatif`.
    WhatIf(Vec<(String, String)>),
    /// The what-if of these options, at other turns and runes.
    Step {
        turns: i64,
        runes: i64,
        options: Vec<(String, String)>,
    },
    Stats(PlayerId),
    /// With a name on the public servers.
    Pace(String),
    Figures(FiguresForm),
    /// Says whether a floor that was held back corrects a run's team, or is another floor.
    Floor {
        held: InteractionId,
        corrects: Option<RunNumber>,
    },
    /// Confirms the edit of a game that has this digest.
    Rescore {
        game: String,
        draft: i64,
    },
    /// Creates the game of a file that the server couldn't take.
    AddGame {
        template: String,
    },
    /// For whoever presses it. An empty source means every one.
    Verify {
        source: String,
        name: String,
    },
    /// Creates a role with no powers, to take a prize's place.
    NewPrize {
        of: PrizeOf,
        replaced: RoleId,
    },
}

/// A menu of `/setup` and of the welcome.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum SetupStep {
    Games,
    AnnounceChannel,
    FeedChannel,
    ReviewChannel,
    BoardChannel,
    /// Once the channel is chosen, in a server that plays several games.
    Board {
        channel: ChannelId,
        game: String,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PrizeOf {
    Event(EventId),
    Season(SeasonId),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BoardId {
    pub game: String,
    pub ranking: String,
    pub preset: Option<PresetId>,
    /// By position among the game's filters; empty where none is set.
    pub filters: Vec<String>,
}

/// How a button finds a board again.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum BoardRef {
    Named(BoardId),
    Searched(Asked),
}

/// A filter goes by its position among its game's.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Refinement {
    Ranking(String),
    /// Lists what a filter can be set to.
    Values {
        filter: usize,
        page: i64,
    },
    /// An empty value lifts the filter.
    Filter {
        filter: usize,
        value: String,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum RunView {
    Summary,
    Breakdown,
    Rules,
    WhatIf,
}

/// The form that asks for the figures of a run of a server's own game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FiguresForm {
    pub purpose: Purpose,
    pub game: String,
    /// The request whose options are held for it, if there were any more to hold.
    pub held: Option<InteractionId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Purpose {
    Score,
    PrivateScore,
    Submit,
}

/// Where a search is remembered.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Asked {
    Whole(Search),
    /// By its digest.
    Kept(i64),
    /// By a live board, whose message a press must leave alone.
    Posted(PostId),
}

/// Whose history is shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Server,
    Run(RunNumber),
    Player(PlayerId),
}

fn number<T: FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

fn player_id(text: &str) -> Option<PlayerId> {
    number::<i64>(text).map(PlayerId::from)
}

/// Reads a number, or the word that stands for none.
fn unless<T: FromStr>(word: &str, text: &str) -> Option<Option<T>> {
    if text == word { Some(None) } else { number(text).map(Some) }
}

fn or(word: &str, value: &Option<impl ToString>) -> String {
    value.as_ref().map_or(word.to_owned(), ToString::to_string)
}

fn named_values(options: &[&str]) -> Option<Vec<(String, String)>> {
    let owned = |(name, value): (&str, &str)| (name.to_owned(), value.to_owned());
    options.iter().map(|option| option.split_once('=').map(owned)).collect()
}

impl BoardRef {
    /// No page means the presser's own.
    pub fn page(&self, page: Option<i64>) -> ButtonId {
        match self.clone() {
            Self::Named(board) => ButtonId::Board { board, page, live: false },
            Self::Searched(asked) => ButtonId::Search { asked, page },
        }
    }
}

impl ButtonId {
    /// Whether Discord would keep it, and it would be read as it was meant.
    pub fn fits(&self) -> bool {
        let id = self.to_string();
        id.encode_utf16().count() <= MAX_ID_LENGTH && Self::parse(&id).as_ref() == Some(self)
    }

    pub fn parse(id: &str) -> Option<Self> {
        Some(match *id.split('|').collect::<Vec<_>>() {
            [kind @ ("board" | "live"), page, game, ranking, preset, ref filters @ ..] => {
                Self::Board {
                    board: BoardId {
                        game: game.to_owned(),
                        ranking: ranking.to_owned(),
                        preset: unless("", preset)?,
                        filters: filters.iter().map(|&filter| filter.to_owned()).collect(),
                    },
                    page: unless("me", page)?,
                    live: kind == "live",
                }
            }
            [kind @ ("event" | "announced"), page, event] => Self::Event {
                event: number(event)?,
                page: unless("me", page)?,
                live: kind == "announced",
            },
            [kind @ ("season" | "table"), page, season] => Self::Season {
                season: number(season)?,
                page: unless("me", page)?,
                live: kind == "table",
            },
            ["league", ref parts @ ..] => Self::League(LeagueButton::parse(parts)?),
            ["profile", page, player, game] => Self::Profile {
                player: player_id(player)?,
                game: unless("", game)?,
                page: number(page)?,
            },
            ["queue", page] => Self::Queue { page: number(page)? },
            ["history", page, ref topic @ ..] => {
                let of = match *topic {
                    [] => Topic::Server,
                    ["run", run] => Topic::Run(number(run)?),
                    ["player", player] => Topic::Player(player_id(player)?),
                    _ => return None,
                };
                Self::History { of, page: number(page)? }
            }
            ["approve", run] => Self::Approve(number(run)?),
            ["reject", run] => Self::Reject(number(run)?),
            ["verify", source, name] => {
                Self::Verify { source: source.to_owned(), name: name.to_owned() }
            }
            ["search", page, ref search @ ..] => Self::Search {
                asked: Asked::Whole(serde_json::from_str(&search.join("|")).ok()?),
                page: unless("me", page)?,
            },
            ["kept", page, digest] => {
                Self::Search { asked: Asked::Kept(number(digest)?), page: unless("me", page)? }
            }
            ["posted", page, post] => {
                Self::Search { asked: Asked::Posted(number(post)?), page: unless("me", page)? }
            }
            ["whatif", ref options @ ..] => Self::WhatIf(named_values(options)?),
            ["step", turns, runes, ref options @ ..] => Self::Step {
                turns: number(turns)?,
                runes: number(runes)?,
                options: named_values(options)?,
            },
            ["refine", what, value, ref board @ ..] => Self::Refine {
                by: match what.split_once(' ') {
                    None if what == "by" => Refinement::Ranking(value.to_owned()),
                    Some(("list", filter)) => {
                        Refinement::Values { filter: number(filter)?, page: number(value)? }
                    }
                    Some(("set", filter)) => {
                        Refinement::Filter { filter: number(filter)?, value: value.to_owned() }
                    }
                    _ => return None,
                },
                board: match Self::parse(&board.join("|"))? {
                    Self::Board { board, .. } => BoardRef::Named(board),
                    Self::Search { asked, .. } => BoardRef::Searched(asked),
                    _ => return None,
                },
            },
            ["run", run, view] => Self::Run { run: number(run)?, view: view.parse().ok()? },
            ["void", run] => Self::Void(number(run)?),
            ["restore", run] => Self::Restore(number(run)?),
            ["figures", purpose, game, held] => Self::Figures(FiguresForm {
                purpose: purpose.parse().ok()?,
                game: game.to_owned(),
                held: unless("", held)?,
            }),
            ["floor", held, run] => Self::Floor { held: number(held)?, corrects: unless("", run)? },
            ["rescore", game, draft] => {
                Self::Rescore { game: game.to_owned(), draft: number(draft)? }
            }
            ["add_game", template] => Self::AddGame { template: template.to_owned() },
            ["prize", "event", event, role] => {
                Self::NewPrize { of: PrizeOf::Event(number(event)?), replaced: number(role)? }
            }
            ["prize", "season", season, role] => {
                Self::NewPrize { of: PrizeOf::Season(number(season)?), replaced: number(role)? }
            }
            ["pace", name] => Self::Pace(name.to_owned()),
            ["stats", player] => Self::Stats(player_id(player)?),
            ["setup", ref step @ ..] => Self::Setup(match *step {
                ["games"] => SetupStep::Games,
                ["announce"] => SetupStep::AnnounceChannel,
                ["feed"] => SetupStep::FeedChannel,
                ["review"] => SetupStep::ReviewChannel,
                ["board"] => SetupStep::BoardChannel,
                ["board", channel, game] => {
                    SetupStep::Board { channel: Id::new(number(channel)?), game: game.to_owned() }
                }
                _ => return None,
            }),
            ["help", topic] => Self::Help(topic.to_owned()),
            ["erase", player] => Self::Erase(player_id(player)?),
            _ => return None,
        })
    }
}

impl fmt::Display for ButtonId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Board { board: BoardId { game, ranking, preset, filters }, page, live } => {
                let kind = if *live { "live" } else { "board" };
                write!(out, "{kind}|{}|{game}|{ranking}|{}", or("me", page), or("", preset))?;
                filters.iter().try_for_each(|filter| write!(out, "|{filter}"))
            }
            Self::Event { event, page, live } => {
                write!(
                    out,
                    "{}|{}|{event}",
                    if *live { "announced" } else { "event" },
                    or("me", page)
                )
            }
            Self::Season { season, page, live } => {
                let kind = if *live { "table" } else { "season" };
                write!(out, "{kind}|{}|{season}", or("me", page))
            }
            Self::League(press) => write!(out, "league|{press}"),
            Self::Profile { player, game, page } => {
                write!(out, "profile|{page}|{player}|{}", or("", game))
            }
            Self::Queue { page } => write!(out, "queue|{page}"),
            Self::History { of: Topic::Server, page } => write!(out, "history|{page}"),
            Self::History { of: Topic::Run(run), page } => write!(out, "history|{page}|run|{run}"),
            Self::History { of: Topic::Player(player), page } => {
                write!(out, "history|{page}|player|{player}")
            }
            Self::Refine { board, by } => {
                match by {
                    Refinement::Ranking(name) => write!(out, "refine|by|{name}")?,
                    Refinement::Values { filter, page } => {
                        write!(out, "refine|list {filter}|{page}")?
                    }
                    Refinement::Filter { filter, value } => {
                        write!(out, "refine|set {filter}|{value}")?
                    }
                }
                write!(out, "|{}", board.page(Some(1)))
            }
            Self::Run { run, view } => write!(out, "run|{run}|{view}"),
            Self::Step { turns, runes, options } => {
                write!(out, "step|{turns}|{runes}")?;
                options.iter().try_for_each(|(name, value)| write!(out, "|{name}={value}"))
            }
            Self::Void(run) => write!(out, "void|{run}"),
            Self::Restore(run) => write!(out, "restore|{run}"),
            Self::Approve(run) => write!(out, "approve|{run}"),
            Self::Reject(run) => write!(out, "reject|{run}"),
            Self::Verify { source, name } => write!(out, "verify|{source}|{name}"),
            Self::Search { asked, page } => match (asked, or("me", page)) {
                (Asked::Whole(search), page) => write!(out, "search|{page}|{}", search.spelling()),
                (Asked::Kept(digest), page) => write!(out, "kept|{page}|{digest}"),
                (Asked::Posted(post), page) => write!(out, "posted|{page}|{post}"),
            },
            Self::WhatIf(options) => {
                out.write_str("whatif")?;
                options.iter().try_for_each(|(name, value)| write!(out, "|{name}={value}"))
            }
            Self::Figures(FiguresForm { purpose, game, held }) => {
                write!(out, "figures|{purpose}|{game}|{}", or("", held))
            }
            Self::Floor { held, corrects } => write!(out, "floor|{held}|{}", or("", corrects)),
            Self::Rescore { game, draft } => write!(out, "rescore|{game}|{draft}"),
            Self::AddGame { template } => write!(out, "add_game|{template}"),
            Self::NewPrize { of, replaced } => match of {
                PrizeOf::Event(event) => write!(out, "prize|event|{event}|{replaced}"),
                PrizeOf::Season(season) => write!(out, "prize|season|{season}|{replaced}"),
            },
            Self::Pace(name) => write!(out, "pace|{}", name.replace('|', "")),
            Self::Stats(player) => write!(out, "stats|{player}"),
            Self::Setup(step) => match step {
                SetupStep::Games => out.write_str("setup|games"),
                SetupStep::AnnounceChannel => out.write_str("setup|announce"),
                SetupStep::FeedChannel => out.write_str("setup|feed"),
                SetupStep::ReviewChannel => out.write_str("setup|review"),
                SetupStep::BoardChannel => out.write_str("setup|board"),
                SetupStep::Board { channel, game } => write!(out, "setup|board|{channel}|{game}"),
            },
            Self::Help(topic) => write!(out, "help|{topic}"),
            Self::Erase(player) => write!(out, "erase|{player}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn every_released_spelling_is_still_read_and_written() {
        for id in [
            "board|2|dcss|score||Minotaur||15|",
            "live|me|rogue|score|7",
            "event|3|12",
            "announced|me|12",
            "season|2|12",
            "table|me|12",
            "profile|2|400000000000000004|dcss",
            "queue|2",
            "history|2",
            "history|2|run|12",
            "history|2|player|400000000000000004",
            "approve|12",
            "reject|12",
            "void|12",
            "restore|12",
            "run|12|what_if",
            "step|45000|4|run=12|won=true",
            "refine|by|turns|board|1|dcss|score||Minotaur||15|",
            "refine|list 0|2|kept|1|12",
            "refine|set 0||posted|1|12",
            r#"search|2|{"lookup":[400000000000000004,"* xom|trog"]}"#,
            r#"search|2|{"records":["dcss","world","won"]}"#,
            "kept|me|12",
            "posted|2|12",
            "whatif|runes=3|turns=50000",
            "stats|400000000000000004",
            "figures|submit|brogue|12",
            "figures|private_score|brogue|",
            "floor|12|3",
            "floor|12|",
            "rescore|brogue|12",
            "add_game|spire",
            "verify|cao|Ann",
            "prize|event|12|501",
            "prize|season|12|501",
            "setup|games",
            "setup|announce",
            "setup|feed",
            "setup|review",
            "setup|board",
            "setup|board|12|dcss",
            "help|lookups",
            "erase|400000000000000004",
        ] {
            assert_eq!(ButtonId::parse(id).map(|press| press.to_string()).as_deref(), Some(id));
        }
        assert_eq!(ButtonId::parse("approve|twelve"), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn whatever_is_read_is_written_to_the_same_effect(
            id in r"(board|live|event|profile|history|erase)(\|(me|run|-?[0-9]{0,20}|\PC{0,3})){0,6}"
        ) {
            let press = ButtonId::parse(&id);
            prop_assert_eq!(press.as_ref().and_then(|press| ButtonId::parse(&press.to_string())), press);
        }
    }
}
