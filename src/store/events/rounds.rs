//! The rules of rounds that are still to be made.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::db::columns::{Json, to_json};
use crate::error::Result;
use crate::model::{ChannelId, Event, EventPlan, EventRules, League, PresetId};
use crate::store::{Db, Tx};

#[derive(Serialize, Deserialize)]
struct StoredPlan {
    preset: Option<PresetId>,
    rules: EventRules,
    league: League,
    channel: ChannelId,
}

impl Db {
    /// Those of the series that an event is a round of, by their numbers.
    pub async fn round_plans(&mut self, event: &Event) -> Result<BTreeMap<i64, EventPlan>> {
        let query = self.sql("SELECT round, plan FROM rounds WHERE server_id = $1 AND series = $2");
        let rows = self.rows(query.bind(&event.league.series)).await?.into_iter();
        let plans = rows.map(|(round, Json(StoredPlan { preset, rules, league, channel }))| {
            (round, EventPlan { game: event.game.clone(), preset, rules, league, channel })
        });
        Ok(plans.collect())
    }
}

impl Tx {
    /// Replaces all that the event's series has.
    pub async fn save_round_plans(
        &mut self,
        event: &Event,
        plans: BTreeMap<i64, EventPlan>,
    ) -> Result<()> {
        let Some(series) = &event.league.series else { return Ok(()) };
        let delete = self.sql("DELETE FROM rounds WHERE server_id = $1 AND series = $2");
        self.execute(delete.bind(series)).await?;
        let rows = Vec::from_iter(plans.into_iter().map(|(round, plan)| {
            let EventPlan { preset, rules, league, channel, .. } = plan;
            (round, to_json(&StoredPlan { preset, rules, league, channel }))
        }));
        self.insert("rounds", "series, round, plan", "", &rows, |query, (round, plan)| {
            query.bind(series).bind(round).bind(plan)
        })
        .await
    }
}
