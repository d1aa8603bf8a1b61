//! Every button and menu item, and its text.

use std::fmt;

use super::spelling::{named_values, number, or, player_id, spelt_values, unless};
use super::{Asked, BoardId, BoardRef, LeagueButton, Refinement, SetupStep};
use crate::model::{EventId, InteractionId, PlayerId, RoleId, RunNumber, SeasonId};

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

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PrizeOf {
    Event(EventId),
    Season(SeasonId),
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

/// Whose history is shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Server,
    Run(RunNumber),
    Player(PlayerId),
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
                by: Refinement::parse(what, value)?,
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
            ["setup", ref step @ ..] => Self::Setup(SetupStep::parse(step)?),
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
            Self::Refine { board, by } => write!(out, "refine|{by}|{}", board.page(Some(1))),
            Self::Run { run, view } => write!(out, "run|{run}|{view}"),
            Self::Step { turns, runes, options } => {
                write!(out, "step|{turns}|{runes}{}", spelt_values(options))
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
            Self::WhatIf(options) => write!(out, "whatif{}", spelt_values(options)),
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
            Self::Setup(step) => write!(out, "setup|{step}"),
            Self::Help(topic) => write!(out, "help|{topic}"),
            Self::Erase(player) => write!(out, "erase|{player}"),
        }
    }
}
