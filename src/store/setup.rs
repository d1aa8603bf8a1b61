//! What a server has chosen in `/setup`.

use super::server_row::read_setup;
use super::{Db, Tx};
use crate::error::Result;
use crate::model::Setup;

impl Db {
    pub async fn setup(&mut self) -> Result<Setup> {
        let query = self.sql("SELECT * FROM servers WHERE server_id = $1");
        Ok(self.first(query, read_setup).await?.unwrap_or_default())
    }
}

impl Tx {
    pub async fn save_setup(&mut self, setup: Setup) -> Result<()> {
        let query = self.sql(
            "UPDATE servers SET moderator_role = $2, review = $3, review_channel = $4,
                announce_channel = $5 WHERE server_id = $1",
        );
        let query = query.bind(setup.moderator_role).bind(setup.review.to_string());
        self.execute(query.bind(setup.review_channel).bind(setup.announce_channel)).await?;
        self.setup = setup;
        Ok(())
    }
}
