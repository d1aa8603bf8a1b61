//! Which commands Discord has for a server.

use crate::db::columns::to_json;
use crate::error::Result;
use crate::model::{Registration, ServerId};
use crate::store::{Db, Store};

impl Db {
    pub async fn registration(&mut self) -> Result<Option<Registration>> {
        let sql =
            "SELECT registration FROM servers WHERE server_id = $1 AND registration IS NOT NULL";
        Ok(self.json_column(self.sql(sql)).await?.pop())
    }
}

impl Store {
    pub async fn save_registration(
        &self,
        server: ServerId,
        registration: &Registration,
    ) -> Result<()> {
        let sql = "INSERT INTO servers (server_id, registration) VALUES ($1, $2)
             ON CONFLICT (server_id) DO UPDATE SET registration = $2";
        self.change(server, sql, |query| query.bind(to_json(registration))).await.map(drop)
    }

    pub async fn forget_registration(&self, server: ServerId) -> Result<()> {
        let sql = "UPDATE servers SET registration = NULL WHERE server_id = $1";
        self.change(server, sql, |query| query).await.map(drop)
    }
}
