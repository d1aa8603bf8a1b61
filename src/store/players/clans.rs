//! Clans and their members.

use sqlx::FromRow;

use crate::db::columns::Flag;
use crate::error::Result;
use crate::model::{Clan, ClanId, Membership, Player, PlayerId};
use crate::store::{Db, Tx};
use crate::time::Moment;

#[derive(FromRow)]
struct MembershipRow {
    clan_id: ClanId,
    clan: String,
    player_id: PlayerId,
    player: String,
    banned: Flag,
    joined_at: Moment,
    left_at: Option<Moment>,
    removed_at: Option<Moment>,
}

impl From<&MembershipRow> for Membership {
    fn from(row: &MembershipRow) -> Self {
        let &MembershipRow { joined_at, left_at, removed_at, .. } = row;
        let player = Player { id: row.player_id, name: row.player.clone() };
        Self { player, banned: row.banned.0, joined_at, left_at, removed_at }
    }
}

impl Db {
    /// Oldest first, with those that are left only in events' results.
    pub async fn clans(&mut self) -> Result<Vec<Clan>> {
        let query = self.sql(
            "SELECT m.*, c.name AS clan, p.name AS player, p.banned
             FROM memberships m CROSS JOIN clans c CROSS JOIN players p
             WHERE m.server_id = $1 AND c.server_id = $1 AND c.id = m.clan_id
                AND p.server_id = $1 AND p.player_id = m.player_id
             ORDER BY m.clan_id, m.id",
        );
        let rows = self.rows::<MembershipRow>(query).await?;
        let clans = rows.chunk_by(|one, next| one.clan_id == next.clan_id).map(|rows| Clan {
            id: rows[0].clan_id,
            name: rows[0].clan.clone(),
            memberships: rows.iter().map(Membership::from).collect(),
        });
        Ok(clans.collect())
    }
}

impl Tx {
    /// A clan with no memberships is deleted.
    pub async fn save_clan(&mut self, clan: &Clan) -> Result<()> {
        let query = self.sql(
            "INSERT INTO clans (server_id, id, name) VALUES ($1, $2, $3)
             ON CONFLICT (server_id, id) DO UPDATE SET name = $3",
        );
        self.execute(query.bind(clan.id).bind(&clan.name)).await?;
        let delete = self.sql("DELETE FROM memberships WHERE server_id = $1 AND clan_id = $2");
        self.execute(delete.bind(clan.id)).await?;
        let columns = "clan_id, id, player_id, joined_at, left_at, removed_at";
        let rows: Vec<(i64, _)> = (1..).zip(&clan.memberships).collect();
        self.insert("memberships", columns, "", &rows, |query, (id, it)| {
            let query = query.bind(clan.id).bind(id).bind(it.player.id);
            query.bind(it.joined_at).bind(it.left_at).bind(it.removed_at)
        })
        .await?;
        self.delete_empty_clans().await
    }

    pub(super) async fn delete_empty_clans(&mut self) -> Result<()> {
        let query = self.sql(
            "DELETE FROM clans WHERE server_id = $1 AND NOT EXISTS (
                SELECT 1 FROM memberships WHERE server_id = $1 AND clan_id = clans.id)",
        );
        self.execute(query).await
    }
}
