//! Imported names: the other spellings of one, and those that a moderator has corrected.

use std::collections::HashMap;

use crate::db::columns::listed;
use crate::error::Result;
use crate::model::{Player, PlayerId, Run};
use crate::store::{Db, Tx};
use crate::text::fold_separators;

/// A stored name, and the one that it stands for: itself, unless it was renamed.
#[derive(sqlx::FromRow)]
struct Spelling {
    spelling_id: PlayerId,
    spelling: String,
    player_id: PlayerId,
    name: String,
    /// 1 if it is linked or banned, which no other spelling may undo.
    is_ruled_on: i64,
    has_teams: i64,
}

impl Spelling {
    fn player(&self) -> Player {
        Player { id: self.player_id, name: self.name.clone() }
    }

    /// Which of several spellings that are all stored becomes the name: the greatest.
    fn precedence(&self) -> (i64, i64, bool, PlayerId) {
        (self.is_ruled_on, self.has_teams, !self.name.contains(['_', '-']), self.player_id)
    }
}

impl Db {
    /// Each name that was renamed, and what it is now.
    pub async fn renamed(&mut self) -> Result<HashMap<PlayerId, Player>> {
        let query = self.sql(
            "SELECT old.player_id, p.player_id, p.name FROM players old CROSS JOIN players p
             WHERE old.server_id = $1 AND old.renamed_to IS NOT NULL
                AND p.server_id = $1 AND p.player_id = old.renamed_to",
        );
        let rows: Vec<(PlayerId, PlayerId, String)> = self.rows(query).await?;
        Ok(rows.into_iter().map(|(old, id, name)| (old, Player { id, name })).collect())
    }

    /// What each of these imported names stands for, where a space, `_` and `-` are alike. Of new
    /// spellings of one name, the first is taken.
    pub async fn spelt_as_known(&mut self, names: &[Player]) -> Result<HashMap<PlayerId, Player>> {
        if names.is_empty() {
            return Ok(HashMap::new());
        }
        let with_spaces = names.iter().map(|it| Player::imported(&fold_separators(&it.name)).id);
        let query = self.assembled(format!(
            "SELECT n.player_id AS spelling_id, n.name AS spelling, p.player_id, p.name,
                CAST(CASE WHEN p.linked_to IS NULL THEN p.banned ELSE 1 END AS BIGINT) AS is_ruled_on,
                CAST(CASE WHEN EXISTS (SELECT 1 FROM seats WHERE server_id = $1 AND player_id = p.player_id)
                    THEN 1 ELSE 0 END AS BIGINT) AS has_teams
             FROM (SELECT player_id, name, renamed_to FROM players
                    WHERE server_id = $1 AND player_id IN ({})
                UNION SELECT player_id, name, renamed_to FROM players
                    WHERE server_id = $1 AND player_id < 0
                        AND name_key <> replace(replace(name_key, '_', ' '), '-', ' ')) n
             CROSS JOIN players p
             WHERE p.server_id = $1 AND p.player_id = COALESCE(n.renamed_to, n.player_id)",
            listed(with_spaces)
        ));
        let mut stored: Vec<Spelling> = self.rows(query.persistent(false)).await?;
        stored.sort_by_key(Spelling::precedence);
        let mut by_key: HashMap<String, Player> =
            stored.iter().map(|it| (fold_separators(&it.spelling), it.player())).collect();
        let mut known = HashMap::new();
        for name in names {
            let first = by_key.entry(fold_separators(&name.name)).or_insert_with(|| name.clone());
            known.insert(name.id, first.clone());
        }
        let ruled_on = stored.iter().filter(|it| it.is_ruled_on == 1);
        known.extend(ruled_on.map(|it| (it.spelling_id, it.player())));
        Ok(known)
    }

    /// The imported name that someone means by typing this, whether or not it is stored.
    pub async fn imported_name(&mut self, typed: &str) -> Result<Player> {
        let typed = Player::imported(typed);
        let meant = match self.stored_name(typed.id).await? {
            Some(name) => {
                self.renamed().await?.remove(&typed.id).or(Some(Player { name, ..typed }))
            }
            None => self.spelt_as_known(std::slice::from_ref(&typed)).await?.remove(&typed.id),
        };
        Ok(meant.unwrap_or(typed))
    }
}

impl Tx {
    /// Later runs under `old`, or under a name that was renamed to it, go to `new`.
    pub async fn rename(&mut self, old: PlayerId, new: PlayerId) -> Result<()> {
        let query = self.sql(
            "UPDATE players SET renamed_to = NULLIF($3, player_id)
             WHERE server_id = $1 AND (player_id = $2 OR renamed_to = $2)",
        );
        self.execute(query.bind(old).bind(new)).await
    }

    pub async fn save_imported_names(&mut self, runs: &[Run]) -> Result<()> {
        for run in runs {
            let query =
                self.sql("UPDATE runs SET imported_as = $3 WHERE server_id = $1 AND number = $2");
            self.execute(query.bind(run.number).bind(run.imported_as)).await?;
        }
        Ok(())
    }

    /// A name's earlier spellings go when it does.
    pub async fn delete_former_names(&mut self) -> Result<()> {
        let query = self.sql(
            "DELETE FROM players WHERE server_id = $1 AND renamed_to IS NOT NULL AND NOT EXISTS (
                SELECT 1 FROM players p WHERE p.server_id = $1 AND p.player_id = players.renamed_to)",
        );
        self.execute(query).await
    }
}
