//! The public name that a user says is theirs. It belongs to no server.

use crate::error::Result;
use crate::model::PlayerId;
use crate::store::Store;

impl Store {
    pub async fn public_name(&self, player: PlayerId) -> Result<Option<String>> {
        let query = sqlx::query_scalar("SELECT name FROM public_names WHERE player_id = $1");
        Ok(query.bind(player).fetch_optional(&self.database.readers).await?)
    }

    /// None forgets it.
    pub async fn set_public_name(&self, player: PlayerId, name: Option<&str>) -> Result<()> {
        let query = match name {
            Some(name) => sqlx::query(
                "INSERT INTO public_names (player_id, name) VALUES ($1, $2)
                 ON CONFLICT (player_id) DO UPDATE SET name = $2",
            )
            .bind(player)
            .bind(name),
            None => sqlx::query("DELETE FROM public_names WHERE player_id = $1").bind(player),
        };
        query.execute(&self.database.writers).await?;
        Ok(())
    }
}
