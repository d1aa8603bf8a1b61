//! Players: members, and imported names that no member has been given yet.

use sqlx::Row;

use super::session::{flag, listed};
use super::{Db, Tx};
use crate::error::Result;
use crate::text::{self, LONGEST_NAME};

pub type PlayerId = i64;

/// No player has this id.
pub const NOBODY: PlayerId = 0;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Player {
    pub id: PlayerId,
    pub name: String,
}

impl Player {
    pub fn new(id: PlayerId, name: &str) -> Self {
        Self { id, name: text::clip(&text::tidy(name), LONGEST_NAME) }
    }

    /// Someone known only by name. The id is negative, which no member's is.
    pub fn imported(name: &str) -> Self {
        let player = Self::new(0, name);
        Self { id: -text::digest(text::fold(&player.name)), ..player }
    }
}

/// What is stored about a player besides the name.
#[derive(Debug, Clone, Copy, Default)]
pub struct Standing {
    pub banned: bool,
    pub linked_to: Option<PlayerId>,
}

impl Db {
    pub async fn standings_of(
        &mut self,
        players: &[PlayerId],
    ) -> Result<Vec<(PlayerId, Standing)>> {
        let sql = format!(
            "SELECT player_id, banned, linked_to FROM players WHERE server_id = $1
                AND player_id IN ({}) AND (banned = 1 OR linked_to IS NOT NULL)",
            listed(players.iter().copied())
        );
        let query = self.assembled(sql).persistent(false);
        self.all(query, |row| {
            let standing = Standing { banned: flag(row, "banned")?, linked_to: row.try_get(2)? };
            Ok((row.try_get(0)?, standing))
        })
        .await
    }

    pub async fn is_banned(&mut self, player: PlayerId) -> Result<bool> {
        let query = self.sql("SELECT banned FROM players WHERE server_id = $1 AND player_id = $2");
        Ok(self.number(query.bind(player)).await? != 0)
    }

    pub async fn stored_name(&mut self, player: PlayerId) -> Result<Option<String>> {
        let query = self.sql("SELECT name FROM players WHERE server_id = $1 AND player_id = $2");
        self.first(query.bind(player), |row| Ok(row.try_get(0)?)).await
    }

    /// Imported names that begin with `prefix` and belong to no member.
    pub async fn unlinked_names(&mut self, prefix: &str) -> Result<Vec<String>> {
        let query = self.sql(
            "SELECT name FROM players WHERE server_id = $1 AND player_id < 0 AND linked_to IS NULL
                AND substr(name_key, 1, length($2)) = $2 ORDER BY name_key LIMIT 25",
        );
        self.all(query.bind(text::fold(prefix)), |row| Ok(row.try_get(0)?)).await
    }
}

impl Tx {
    /// Stores the player under their current name, and says whether they are banned.
    pub async fn remember(&mut self, player: &Player) -> Result<bool> {
        let query = self.sql(
            "INSERT INTO players (server_id, player_id, name, name_key) VALUES ($1, $2, $3, $4)
             ON CONFLICT (server_id, player_id) DO UPDATE SET name = $3, name_key = $4
             RETURNING banned",
        );
        let query = query.bind(player.id).bind(&player.name).bind(text::fold(&player.name));
        Ok(self.number(query).await? != 0)
    }

    /// Adds players from a file, each with whether it says they are banned. Known ones stay as
    /// they are, except that an erased one who is banned gets a name again.
    pub async fn introduce(&mut self, players: &[(Player, bool)]) -> Result<()> {
        let keep = "ON CONFLICT (server_id, player_id) DO UPDATE SET name = excluded.name,
                    name_key = excluded.name_key WHERE players.name = ''";
        self.insert(
            ("players", "player_id, name, name_key, banned", keep),
            players,
            |query, row| {
                let (Player { id, name }, banned) = row;
                query.bind(id).bind(name).bind(text::fold(name)).bind(i64::from(*banned))
            },
        )
        .await
    }

    pub async fn set_banned(&mut self, player: PlayerId, banned: bool) -> Result<()> {
        let query =
            self.sql("UPDATE players SET banned = $3 WHERE server_id = $1 AND player_id = $2");
        self.execute(query.bind(player).bind(i64::from(banned))).await.map(drop)
    }

    /// Moves an imported name's runs from their holder to a member, who gets later imports too.
    /// Returns how many there were.
    pub async fn link(
        &mut self,
        name: PlayerId,
        holder: PlayerId,
        member: PlayerId,
    ) -> Result<i64> {
        let link =
            self.sql("UPDATE players SET linked_to = $3 WHERE server_id = $1 AND player_id = $2");
        self.execute(link.bind(name).bind(member)).await?;
        let mut moved = 0;
        // The runs go last, because the others are found through them.
        for (table, run) in [("history", "run"), ("results", "run"), ("runs", "number")] {
            let query = self.assembled(format!(
                "UPDATE {table} SET player_id = $4 WHERE server_id = $1 AND player_id = $3 AND {run} IN (
                    SELECT number FROM runs WHERE server_id = $1 AND player_id = $3 AND imported_as = $2)"
            ));
            moved = self.execute(query.bind(name).bind(holder).bind(member)).await?;
        }
        Ok(moved.cast_signed())
    }

    /// Deletes all that is stored about a player, apart from a ban and board entries.
    pub async fn erase(&mut self, player: PlayerId) -> Result<()> {
        for sql in [
            "UPDATE servers SET evidence_bytes = evidence_bytes - (
                SELECT COALESCE(SUM(length(content)), 0) FROM evidence WHERE server_id = $1
                AND run IN (SELECT number FROM runs WHERE server_id = $1 AND player_id = $2)
             ) WHERE server_id = $1",
            "DELETE FROM evidence WHERE server_id = $1
                AND run IN (SELECT number FROM runs WHERE server_id = $1 AND player_id = $2)",
            "DELETE FROM runs WHERE server_id = $1 AND player_id = $2",
            "DELETE FROM results WHERE server_id = $1 AND player_id = $2",
            // A reason is free text, and may well name them.
            "UPDATE history SET player_id = NULL, detail = NULL, reason = NULL
                WHERE server_id = $1 AND player_id = $2",
            "UPDATE history SET actor_id = NULL WHERE server_id = $1 AND actor_id = $2",
            "DELETE FROM players WHERE server_id = $1
                AND (linked_to = $2 OR (player_id = $2 AND banned = 0))",
            "UPDATE players SET name = '', name_key = '' WHERE server_id = $1 AND player_id = $2",
        ] {
            self.execute(self.sql(sql).bind(player)).await?;
        }
        Ok(())
    }
}
