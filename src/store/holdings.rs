//! Which member holds which account, and how far its games have been taken.

use sqlx::Row;
use sqlx::any::AnyRow;

use super::columns::flag;
use super::{Db, Store, Tx};
use crate::error::Result;
use crate::model::{Accounts, Head, Holding, Player, PlayerId, ServerId, Shards};
use crate::text;
use crate::time::Moment;

const EVERY_SOURCE: &str = "";
const SELECT: &str = "SELECT h.*, p.name AS player FROM holdings h CROSS JOIN players p
    WHERE h.server_id = $1 AND p.server_id = $1 AND p.player_id = h.player_id";
const IS_LINKED: &str = "h.unlinked_at IS NULL";

fn source_column(accounts: &Accounts) -> &str {
    accounts.source.as_deref().unwrap_or(EVERY_SOURCE)
}

fn read_accounts(row: &AnyRow) -> Result<Accounts> {
    let source = Some(row.try_get("source")?).filter(|source: &String| source != EVERY_SOURCE);
    Ok(Accounts { name: row.try_get("name")?, source })
}

fn read_holding(row: &AnyRow) -> Result<Holding> {
    Ok(Holding {
        player: Player { id: row.try_get("player_id")?, name: row.try_get("player")? },
        accounts: read_accounts(row)?,
        vouched: flag(row, "vouched")?,
        linked_at: row.try_get("linked_at")?,
        unlinked_at: row.try_get("unlinked_at")?,
        taken: Head {
            generation: row.try_get("archive")?,
            last_game: row.try_get("last_game")?,
            last_milestone: row.try_get("last_milestone")?,
        },
        unread: row.try_get("unread")?,
    })
}

impl Db {
    pub async fn holdings(&mut self) -> Result<Vec<Holding>> {
        self.all(self.assembled(format!("{SELECT} AND {IS_LINKED}")), read_holding).await
    }

    /// With those that are still read after being unlinked.
    pub async fn holdings_being_read(&mut self) -> Result<Vec<Holding>> {
        self.all(self.assembled(SELECT.to_owned()), read_holding).await
    }

    pub async fn holdings_of(&mut self, player: PlayerId) -> Result<Vec<Holding>> {
        let sql =
            format!("{SELECT} AND {IS_LINKED} AND h.player_id = $2 ORDER BY h.name_key, h.source");
        self.all(self.assembled(sql).bind(player), read_holding).await
    }

    pub async fn holdings_named(&mut self, name: &str) -> Result<Vec<Holding>> {
        let sql = format!("{SELECT} AND {IS_LINKED} AND h.name_key = $2 ORDER BY h.source");
        self.all(self.assembled(sql).bind(text::fold(name)), read_holding).await
    }

    /// Those that are furthest on come first, so that a long history delays no new game.
    pub async fn unread_holdings(&mut self, most: i64) -> Result<Vec<Holding>> {
        let sql = format!("{SELECT} AND h.unread > 0 ORDER BY h.last_game DESC LIMIT {most}");
        self.all(self.assembled(sql), read_holding).await
    }
}

impl Tx {
    pub async fn add_holding(&mut self, holding: &Holding) -> Result<()> {
        let Holding { player, accounts, vouched, linked_at, taken, unread, .. } = holding;
        // One that was unlinked may still be there.
        self.delete_holding(accounts).await?;
        let query = self.sql(
            "INSERT INTO holdings (server_id, name_key, source, name, player_id, vouched, linked_at,
                archive, last_game, last_milestone, unread)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)",
        );
        let query = query.bind(text::fold(&accounts.name)).bind(source_column(accounts));
        let query = query.bind(&accounts.name).bind(player.id).bind(i64::from(*vouched));
        let query = query.bind(linked_at).bind(taken.generation).bind(taken.last_game);
        self.execute(query.bind(taken.last_milestone).bind(unread)).await
    }

    pub async fn delete_holding(&mut self, accounts: &Accounts) -> Result<()> {
        let query =
            self.sql("DELETE FROM holdings WHERE server_id = $1 AND name_key = $2 AND source = $3");
        self.execute(query.bind(text::fold(&accounts.name)).bind(source_column(accounts))).await
    }

    pub async fn mark_holding_unlinked(&mut self, accounts: &Accounts, now: Moment) -> Result<()> {
        let query = self.sql(
            "UPDATE holdings SET unlinked_at = $4
             WHERE server_id = $1 AND name_key = $2 AND source = $3",
        );
        let query = query.bind(text::fold(&accounts.name)).bind(source_column(accounts));
        self.execute(query.bind(now)).await
    }

    pub async fn delete_holdings_unlinked_before(&mut self, moment: Moment) -> Result<()> {
        let query = self.sql("DELETE FROM holdings WHERE server_id = $1 AND unlinked_at < $2");
        self.execute(query.bind(moment)).await
    }

    /// False, and nothing changes, if the holding has been unlinked or moved on since it was read.
    pub async fn advance_holding(
        &mut self,
        holding: &Holding,
        to: Head,
        caught_up: bool,
    ) -> Result<bool> {
        let Holding { player, accounts, taken, unread, .. } = holding;
        let query = self.sql(
            "UPDATE holdings SET archive = $7, last_game = $8, last_milestone = $9,
                unread = unread - $10
             WHERE server_id = $1 AND name_key = $2 AND source = $3 AND player_id = $4
                AND last_game = $5 AND last_milestone = $6 AND unread >= $10
                AND unlinked_at IS NOT DISTINCT FROM $11",
        );
        let query = query.bind(text::fold(&accounts.name)).bind(source_column(accounts));
        let query = query.bind(player.id).bind(taken.last_game).bind(taken.last_milestone);
        let query = query.bind(to.generation).bind(to.last_game).bind(to.last_milestone);
        let query = query.bind(if caught_up { *unread } else { 0 }).bind(holding.unlinked_at);
        Ok(self.rows_changed_by(query).await? > 0)
    }
}

impl Store {
    /// What is held in any server, whichever process looks after it.
    pub async fn held_accounts(&self) -> Result<Vec<Accounts>> {
        let query = sqlx::query("SELECT DISTINCT name, source FROM holdings");
        query.fetch_all(&self.readers).await?.iter().map(read_accounts).collect()
    }

    pub async fn holders(&self, shards: Shards) -> Result<Vec<(ServerId, Accounts)>> {
        let sql = "SELECT server_id, name, source FROM holdings WHERE {mine} ORDER BY server_id";
        self.across(shards, sql, |all| all, |row| Ok((row.try_get(0)?, read_accounts(row)?))).await
    }

    /// Marks the holdings of one name, or else all of a server's.
    pub async fn mark_unread(&self, server: ServerId, name: Option<&str>) -> Result<()> {
        let sql = "UPDATE holdings SET unread = unread + 1
            WHERE server_id = $1 AND name_key = COALESCE($2, name_key)";
        self.change(server, sql, |query| query.bind(name.map(text::fold))).await.map(drop)
    }

    pub async fn servers_with_unread(&self, shards: Shards) -> Result<Vec<ServerId>> {
        let sql = "SELECT DISTINCT server_id FROM holdings WHERE unread > 0 AND {mine}";
        self.across(shards, sql, |all| all, |row| Ok(row.try_get(0)?)).await
    }
}
