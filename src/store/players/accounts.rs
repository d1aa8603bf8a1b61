//! Which member holds which account, and how far its games have been taken.

use sqlx::FromRow;

use crate::db::columns::Flag;
use crate::error::Result;
use crate::model::{AccountLink, Accounts, ArchiveCursor, Player, PlayerId, ServerId, Shards};
use crate::store::session::in_shards;
use crate::store::{Db, Store, Tx};
use crate::text;
use crate::time::Moment;

const EVERY_SOURCE: &str = "";
const SELECT: &str = "SELECT h.*, p.name AS player FROM holdings h CROSS JOIN players p
    WHERE h.server_id = $1 AND p.server_id = $1 AND p.player_id = h.player_id";
const IS_LINKED: &str = "h.unlinked_at IS NULL";

fn source_column(accounts: &Accounts) -> &str {
    accounts.source.as_deref().unwrap_or(EVERY_SOURCE)
}

fn accounts(name: String, source: String) -> Accounts {
    Accounts { name, source: Some(source).filter(|source| source != EVERY_SOURCE) }
}

#[derive(FromRow)]
struct AccountLinkRow {
    player_id: PlayerId,
    player: String,
    name: String,
    source: String,
    vouched: Flag,
    linked_at: Moment,
    unlinked_at: Option<Moment>,
    archive: i64,
    last_game: i64,
    last_milestone: i64,
    unread: i64,
}

impl From<AccountLinkRow> for AccountLink {
    fn from(row: AccountLinkRow) -> Self {
        let AccountLinkRow { archive, last_game, last_milestone, .. } = row;
        Self {
            player: Player { id: row.player_id, name: row.player },
            accounts: accounts(row.name, row.source),
            vouched: row.vouched.0,
            linked_at: row.linked_at,
            unlinked_at: row.unlinked_at,
            taken: ArchiveCursor { generation: archive, last_game, last_milestone },
            unread: row.unread,
        }
    }
}

impl Db {
    pub async fn account_links(&mut self) -> Result<Vec<AccountLink>> {
        self.rows_as::<AccountLinkRow, _>(self.assembled(format!("{SELECT} AND {IS_LINKED}"))).await
    }

    /// With those that are still read after being unlinked.
    pub async fn account_links_being_read(&mut self) -> Result<Vec<AccountLink>> {
        self.rows_as::<AccountLinkRow, _>(self.assembled(SELECT.to_owned())).await
    }

    pub async fn account_links_of(&mut self, player: PlayerId) -> Result<Vec<AccountLink>> {
        let sql =
            format!("{SELECT} AND {IS_LINKED} AND h.player_id = $2 ORDER BY h.name_key, h.source");
        self.rows_as::<AccountLinkRow, _>(self.assembled(sql).bind(player)).await
    }

    pub async fn account_links_named(&mut self, name: &str) -> Result<Vec<AccountLink>> {
        let sql = format!("{SELECT} AND {IS_LINKED} AND h.name_key = $2 ORDER BY h.source");
        self.rows_as::<AccountLinkRow, _>(self.assembled(sql).bind(text::fold(name))).await
    }

    /// Those that are furthest on come first, so that a long history delays no new game.
    pub async fn unread_account_links(&mut self, limit: i64) -> Result<Vec<AccountLink>> {
        let sql = format!("{SELECT} AND h.unread > 0 ORDER BY h.last_game DESC LIMIT {limit}");
        self.rows_as::<AccountLinkRow, _>(self.assembled(sql)).await
    }
}

impl Tx {
    pub async fn add_account_link(&mut self, account_link: &AccountLink) -> Result<()> {
        let AccountLink { player, accounts, vouched, linked_at, taken, unread, .. } = account_link;
        // One that was unlinked may still be there.
        self.delete_account_link(accounts).await?;
        let query = self.sql(
            "INSERT INTO holdings (server_id, name_key, source, name, player_id, vouched, linked_at,
                archive, last_game, last_milestone, unread)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)",
        );
        let query = query.bind(text::fold(&accounts.name)).bind(source_column(accounts));
        let query = query.bind(&accounts.name).bind(player.id).bind(Flag(*vouched));
        let query = query.bind(linked_at).bind(taken.generation).bind(taken.last_game);
        self.execute(query.bind(taken.last_milestone).bind(unread)).await
    }

    pub async fn delete_account_link(&mut self, accounts: &Accounts) -> Result<()> {
        let query =
            self.sql("DELETE FROM holdings WHERE server_id = $1 AND name_key = $2 AND source = $3");
        self.execute(query.bind(text::fold(&accounts.name)).bind(source_column(accounts))).await
    }

    pub async fn mark_account_link_unlinked(
        &mut self,
        accounts: &Accounts,
        now: Moment,
    ) -> Result<()> {
        let query = self.sql(
            "UPDATE holdings SET unlinked_at = $4
             WHERE server_id = $1 AND name_key = $2 AND source = $3",
        );
        let query = query.bind(text::fold(&accounts.name)).bind(source_column(accounts));
        self.execute(query.bind(now)).await
    }

    pub async fn delete_account_links_unlinked_before(&mut self, moment: Moment) -> Result<()> {
        let query = self.sql("DELETE FROM holdings WHERE server_id = $1 AND unlinked_at < $2");
        self.execute(query.bind(moment)).await
    }

    /// False, and nothing changes, if the link has been unlinked or moved on since it was read.
    pub async fn advance_account_link(
        &mut self,
        account_link: &AccountLink,
        to: ArchiveCursor,
        caught_up: bool,
    ) -> Result<bool> {
        let AccountLink { player, accounts, taken, unread, .. } = account_link;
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
        let query = query.bind(if caught_up { *unread } else { 0 }).bind(account_link.unlinked_at);
        Ok(self.rows_changed_by(query).await? > 0)
    }
}

impl Store {
    pub async fn links_by_server(&self, shards: Shards) -> Result<Vec<(ServerId, Accounts)>> {
        let in_shards = in_shards(shards);
        let sql =
            format!("SELECT server_id, name, source FROM holdings WHERE {in_shards} ORDER BY 1");
        let rows = self.rows(sql).await?.into_iter();
        Ok(rows.map(|(server, name, source)| (server, accounts(name, source))).collect())
    }

    /// Marks the account links of one name, or else all of a server's.
    pub async fn mark_unread(&self, server: ServerId, name: Option<&str>) -> Result<()> {
        let sql = "UPDATE holdings SET unread = unread + 1
            WHERE server_id = $1 AND name_key = COALESCE($2, name_key)";
        self.change(server, sql, |query| query.bind(name.map(text::fold))).await.map(drop)
    }

    pub async fn servers_with_unread(&self, shards: Shards) -> Result<Vec<ServerId>> {
        let in_shards = in_shards(shards);
        let sql =
            format!("SELECT DISTINCT server_id FROM holdings WHERE unread > 0 AND {in_shards}");
        Ok(self.rows(sql).await?.into_iter().map(|(server,)| server).collect())
    }
}
