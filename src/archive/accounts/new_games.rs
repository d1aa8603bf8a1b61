//! What the archive has for a linked account, in terms that name no game.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::Result;
use sqlx::AssertSqlSafe;

use super::games::OF_ACCOUNT;
use super::{cursor, server_milestone};
use crate::archive::Archive;
use crate::archive::game::ArchivedGame;
use crate::archive::milestone::ArchivedMilestone;
use crate::games::dcss::{self, Outcome};
use crate::model::{Account, Accounts, ArchiveCursor, Milestone, MilestoneNews};
use crate::scoring::MORGUE_LINK;
use crate::scoring::{self, ParsedGame};

/// A death from this level on is a late one, and so is any with a rune.
const LATE_LEVEL: i64 = 20;
const MILESTONES_AT_ONCE: i64 = 1_000;
/// The kinds of milestone that a feed tells of.
const NOTABLE: [&str; 2] = ["rune", "orb"];

/// The game whose runs the archive holds.
pub fn game() -> &'static Arc<scoring::Game> {
    &dcss::GAME
}

pub struct NewGames {
    pub games: Vec<OnlineGame>,
    /// Only the notable ones.
    pub notable: Vec<MilestoneNews>,
    /// Every milestone.
    pub milestones: Vec<Milestone>,
    /// Where the next read starts.
    pub reaches: ArchiveCursor,
    /// False if the archive may have more.
    pub is_all: bool,
}

pub struct OnlineGame {
    pub account: Account,
    pub parsed: ParsedGame,
    pub highlight: Option<Highlight>,
    /// It was in its file before that was followed, so it is no news.
    pub is_history: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Highlight {
    Win,
    LateDeath,
}

impl Archive {
    /// The accounts' next games after `taken`, up to `limit`. None while there is no archive.
    pub async fn new_games(
        &self,
        accounts: &Accounts,
        taken: ArchiveCursor,
        limit: usize,
    ) -> Result<Option<NewGames>> {
        // Read first, so that everything up to it is committed.
        let Some((head, readers)) = self.head().await?.zip(self.database.readers().await?) else {
            return Ok(None);
        };
        let taken = cursor::resume_from(readers, taken).await?;
        let (mut games, mut milestones) = (Vec::new(), Vec::new());
        for account in self.each_of(accounts).await? {
            games.extend(self.games_after(&account, taken.last_game, limit as i64).await?);
            let after = taken.last_milestone;
            milestones.extend(self.milestones_after(&account, after, MILESTONES_AT_ONCE).await?);
        }
        games.retain(|game| game.id <= head.last_game);
        games.sort_by_key(|game| game.id);
        games.truncate(limit);
        milestones.retain(|milestone| milestone.id <= head.last_milestone);
        milestones.sort_by_key(|milestone| milestone.id);
        milestones.truncate(MILESTONES_AT_ONCE as usize);

        let last_game = games.get(limit - 1).map(|game| game.id);
        let last_milestone =
            milestones.get(MILESTONES_AT_ONCE as usize - 1).map(|milestone| milestone.id);
        let history = self.history_after(taken).await?;
        Ok(Some(NewGames {
            games: games
                .iter()
                .filter_map(|archived| self.online(&archived.game, history.has_game(archived.id)))
                .collect(),
            milestones: milestones
                .iter()
                .filter_map(|row| server_milestone::for_server(&row.milestone))
                .collect(),
            notable: milestones
                .into_iter()
                .filter(|row| {
                    NOTABLE.contains(&&*row.milestone.kind) && !history.has_milestone(row.id)
                })
                .map(|row| tell(row.milestone))
                .collect(),
            reaches: ArchiveCursor {
                last_game: last_game.unwrap_or(head.last_game),
                last_milestone: last_milestone.unwrap_or(head.last_milestone),
                ..head
            },
            is_all: last_game.or(last_milestone).is_none(),
        }))
    }

    /// None for a game whose figures no run can have, such as one with 20 runes.
    fn online(&self, game: &ArchivedGame, is_history: bool) -> Option<OnlineGame> {
        let logged = game.logged();
        let mut parsed = logged.neutral().ok()?;
        parsed.stats = parsed.stats.with(MORGUE_LINK, self.morgue(game).map(String::from));
        let highlight = match logged.outcome {
            Outcome::Won => Some(Highlight::Win),
            Outcome::Died if logged.level >= LATE_LEVEL || logged.runes > 0 => {
                Some(Highlight::LateDeath)
            }
            _ => None,
        };
        Some(OnlineGame {
            account: Account::new(&game.source, &game.name),
            parsed,
            highlight,
            is_history,
        })
    }

    pub async fn each_of(&self, accounts: &Accounts) -> Result<Vec<Account>> {
        let sources = if accounts.source.is_none() { self.sources().await? } else { Vec::new() };
        Ok(accounts.on(&sources))
    }

    /// How many games the accounts have, and their name as a source spells it.
    pub async fn career(&self, accounts: &Accounts) -> Result<(i64, Option<String>)> {
        let Some(readers) = self.database.readers().await? else { return Ok((0, None)) };
        let (mut games, mut spelling) = (0, None);
        for Account { source, name } in self.each_of(accounts).await? {
            let sql = AssertSqlSafe(format!("SELECT COUNT(*) FROM games WHERE {OF_ACCOUNT}"));
            let count = sqlx::query_scalar::<_, i64>(sql).bind(&source).bind(&name);
            games += count.fetch_one(readers).await?;
            spelling = spelling.or(self.spelling(&source, &name).await?);
        }
        Ok((games, spelling))
    }

    /// In lower case, the names that gained a game or a milestone between two points.
    pub async fn names_between(
        &self,
        after: ArchiveCursor,
        through: ArchiveCursor,
    ) -> Result<HashSet<String>> {
        let Some(readers) = self.database.readers().await? else { return Ok(HashSet::new()) };
        let query = sqlx::query_scalar(
            "SELECT (SELECT text FROM terms WHERE kind = 'name' AND id = played.name) FROM (
                SELECT name + 0 AS name FROM games WHERE id > $1 AND id <= $2
                UNION SELECT name + 0 FROM milestones WHERE id > $3 AND id <= $4) AS played",
        );
        let query = query.bind(after.last_game).bind(through.last_game);
        let query = query.bind(after.last_milestone).bind(through.last_milestone);
        Ok(query.fetch_all(readers).await?.into_iter().collect())
    }

    /// Those that are followed, or have had a file added.
    pub async fn sources(&self) -> Result<Vec<String>> {
        Ok(self.freshness().await?.into_iter().map(|source| source.source).collect())
    }
}

fn tell(milestone: ArchivedMilestone) -> MilestoneNews {
    let character =
        format!("Level {} {} {}", milestone.level, milestone.species, milestone.background);
    MilestoneNews {
        sentence: milestone.sentence,
        character,
        turns: milestone.turns,
        reached: milestone.reached,
    }
}
