//! What a server has chosen in `/setup`.

use super::row::ServerRow;
use crate::db::columns::to_json;
use crate::error::Result;
use crate::model::Setup;
use crate::store::{Db, Tx};

impl Db {
    pub async fn setup(&mut self) -> Result<Setup> {
        let query = self.sql("SELECT * FROM servers WHERE server_id = $1");
        Ok(self.row::<ServerRow>(query).await?.map(|row| row.setup()).unwrap_or_default())
    }

    pub async fn is_welcomed(&mut self) -> Result<bool> {
        let query = self.sql("SELECT welcomed FROM servers WHERE server_id = $1");
        Ok(self.number(query).await? != 0)
    }
}

impl Tx {
    pub async fn mark_welcomed(&mut self) -> Result<()> {
        self.execute(self.sql("UPDATE servers SET welcomed = 1 WHERE server_id = $1")).await
    }

    pub async fn save_setup(&mut self, setup: Setup) -> Result<()> {
        let query = self.sql(
            "UPDATE servers SET moderator_role = $2, review = $3, review_channel = $4,
                announce_channel = $5, feed = $6, feed_channel = $7, trust = $8,
                hidden_games = $9 WHERE server_id = $1",
        );
        let query = query.bind(setup.moderator_role).bind(setup.review.to_string());
        let query = query.bind(setup.review_channel).bind(setup.announce_channel);
        let query = query.bind(setup.feed.to_string()).bind(setup.feed_channel);
        let query = query.bind(setup.trust.to_string()).bind(to_json(&setup.hidden_games));
        self.execute(query).await?;
        if setup.hidden_games != self.setup.hidden_games {
            self.reread_games().await?;
        }
        self.setup = setup;
        Ok(())
    }
}
