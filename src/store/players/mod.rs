//! Players: members, and imported names that no member has been given yet.

mod accounts;
mod clans;
mod erasure;
mod names;
mod public_names;

use std::collections::HashMap;

use sqlx::FromRow;

use crate::db::columns::{Flag, listed};
use crate::error::{Result, refuse};
use crate::model::{Player, PlayerId, PlayerState};
use crate::store::{Db, Tx};
use crate::text;
use crate::text::markdown::escape;

#[derive(FromRow)]
struct PlayerRow {
    player_id: PlayerId,
    name: String,
    banned: Flag,
    linked_to: Option<PlayerId>,
}

impl PlayerRow {
    fn state(&self) -> PlayerState {
        PlayerState { banned: self.banned.0, linked_to: self.linked_to }
    }
}

impl Db {
    /// For those of these players who are banned or linked.
    pub async fn player_states(
        &mut self,
        players: &[PlayerId],
    ) -> Result<Vec<(PlayerId, PlayerState)>> {
        let sql = format!(
            "SELECT * FROM players WHERE server_id = $1
                AND player_id IN ({}) AND (banned = 1 OR linked_to IS NOT NULL)",
            listed(players.iter().copied())
        );
        let query = self.assembled(sql).persistent(false);
        Ok(self
            .rows::<PlayerRow>(query)
            .await?
            .iter()
            .map(|row| (row.player_id, row.state()))
            .collect())
    }

    pub async fn is_banned(&mut self, player: PlayerId) -> Result<bool> {
        let query = self.sql("SELECT banned FROM players WHERE server_id = $1 AND player_id = $2");
        Ok(self.number(query.bind(player)).await? != 0)
    }

    /// A member before an imported name.
    pub async fn player_named(&mut self, name: &str) -> Result<Option<PlayerId>> {
        let query = self.sql(
            "SELECT COALESCE(renamed_to, player_id) FROM players WHERE server_id = $1 AND name_key = $2
             ORDER BY player_id DESC LIMIT 1",
        );
        Ok(self.column(query.bind(text::fold(name))).await?.pop())
    }

    pub async fn stored_name(&mut self, player: PlayerId) -> Result<Option<String>> {
        let query = self.sql("SELECT name FROM players WHERE server_id = $1 AND player_id = $2");
        Ok(self.column(query.bind(player)).await?.pop())
    }

    /// Each imported name that has been given to a member, and that member.
    pub async fn linked_names(&mut self) -> Result<Vec<(PlayerId, PlayerId)>> {
        let query = self.sql(
            "SELECT player_id, linked_to FROM players WHERE server_id = $1 AND linked_to IS NOT NULL",
        );
        self.rows(query).await
    }

    /// Imported names that begin with `prefix` and belong to no member.
    pub async fn unlinked_names(&mut self, prefix: &str) -> Result<Vec<String>> {
        let query = self.sql(
            "SELECT name FROM players WHERE server_id = $1 AND player_id < 0 AND linked_to IS NULL
                AND renamed_to IS NULL AND substr(name_key, 1, length($2)) = $2 ORDER BY name_key LIMIT 25",
        );
        self.column(query.bind(text::fold(prefix))).await
    }
}

impl Tx {
    /// Stores the player under their current name, and says whether they are banned.
    pub async fn remember(&mut self, player: &Player) -> Result<bool> {
        let query = self.sql(
            "INSERT INTO players (server_id, player_id, name, name_key) VALUES ($1, $2, $3, $4)
             ON CONFLICT (server_id, player_id) DO UPDATE SET name = $3, name_key = $4
             RETURNING banned, erasing",
        );
        let query = query.bind(player.id).bind(&player.name).bind(text::fold(&player.name));
        match self.row(query).await? {
            Some((_, Flag(true))) => refuse(format!(
                "{}'s data is being erased. Try again in a minute.",
                escape(&player.name)
            )),
            found => Ok(found.is_some_and(|(Flag(banned), _)| banned)),
        }
    }

    /// Adds players from a file, each with whether it says they are banned. Known ones stay as
    /// they are, except that an erased one who is banned gets a name again.
    /// Returns the state of each.
    pub async fn introduce(
        &mut self,
        players: &[(Player, bool)],
    ) -> Result<HashMap<PlayerId, PlayerState>> {
        let query = self.assembled(format!(
            "SELECT * FROM players WHERE server_id = $1 AND player_id IN ({})",
            listed(players.iter().map(|(player, _)| player.id))
        ));
        let stored = self.rows::<PlayerRow>(query.persistent(false)).await?;
        let stored = HashMap::<_, _>::from_iter(stored.iter().map(|row| (row.player_id, row)));
        let (mut states, mut nameless) = (HashMap::new(), Vec::new());
        for new @ (player, banned) in players {
            let stored = stored.get(&player.id);
            let first_state = PlayerState { banned: *banned, linked_to: None };
            states.insert(player.id, stored.map_or(first_state, |row| row.state()));
            if stored.is_none_or(|row| row.name.is_empty()) {
                nameless.push(new);
            }
        }
        let name_again = "ON CONFLICT (server_id, player_id)
            DO UPDATE SET name = excluded.name, name_key = excluded.name_key";
        let columns = "player_id, name, name_key, banned";
        self.insert(
            "players",
            columns,
            name_again,
            &nameless,
            |query, (Player { id, name }, banned)| {
                query.bind(id).bind(name).bind(text::fold(name)).bind(Flag(*banned))
            },
        )
        .await?;
        Ok(states)
    }

    pub async fn set_banned(&mut self, player: PlayerId, banned: bool) -> Result<()> {
        let query =
            self.sql("UPDATE players SET banned = $3 WHERE server_id = $1 AND player_id = $2");
        self.execute(query.bind(player).bind(Flag(banned))).await
    }

    /// Later imports of the name go to the member.
    pub async fn link_name(&mut self, name: PlayerId, member: PlayerId) -> Result<()> {
        let link =
            self.sql("UPDATE players SET linked_to = $3 WHERE server_id = $1 AND player_id = $2");
        self.execute(link.bind(name).bind(member)).await
    }
}
