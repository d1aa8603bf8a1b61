//! Morgues and proofs, kept as bytes because Discord's links expire.

use std::collections::BTreeMap;

use crate::db::columns::listed;
use crate::error::Result;
use crate::model::{Evidence, RunNumber};
use crate::store::{Db, Tx};

impl Db {
    pub async fn evidence(&mut self, run: RunNumber) -> Result<Option<Evidence>> {
        let query =
            self.sql("SELECT extension, content FROM evidence WHERE server_id = $1 AND run = $2");
        let stored: Option<(String, _)> = self.rows(query.bind(run)).await?.pop();
        Ok(stored.map(|(extension, content)| Evidence { extension, content }))
    }

    /// In bytes, for those of these runs that have any.
    pub async fn evidence_sizes(
        &mut self,
        runs: impl Iterator<Item = RunNumber>,
    ) -> Result<BTreeMap<RunNumber, i64>> {
        let query = self.assembled(format!(
            "SELECT run, CAST(length(content) AS BIGINT) FROM evidence
             WHERE server_id = $1 AND run IN ({})",
            listed(runs)
        ));
        Ok(self.rows(query.persistent(false)).await?.into_iter().collect())
    }

    pub async fn evidence_bytes(&mut self) -> Result<i64> {
        let query = self.sql("SELECT evidence_bytes FROM servers WHERE server_id = $1");
        self.number(query).await
    }
}

impl Tx {
    /// False, and nothing is kept, if the server would then hold more than `allowance` bytes.
    pub async fn keep_evidence(
        &mut self,
        run: RunNumber,
        evidence: Evidence,
        allowance: i64,
    ) -> Result<bool> {
        let reserve = self.sql(
            "UPDATE servers SET evidence_bytes = evidence_bytes + $2
             WHERE server_id = $1 AND evidence_bytes + $2 <= $3",
        );
        if self.rows_changed_by(reserve.bind(evidence.content.len() as i64).bind(allowance)).await?
            == 0
        {
            return Ok(false);
        }
        let keep = self.sql(
            "INSERT INTO evidence (server_id, run, extension, content) VALUES ($1, $2, $3, $4)",
        );
        self.execute(keep.bind(run).bind(&evidence.extension).bind(evidence.content)).await?;
        Ok(true)
    }
}
