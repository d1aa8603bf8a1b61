//! Floors that an earlier release stored.

use crate::pinned::pinned;

#[tokio::test]
async fn a_stored_unbalanced_under_forty_was_the_loss() {
    for (stored, xp) in [(20, "78,400"), (45, "44,100")] {
        let site = pinned(2).await;
        let answers = format!(
            r#"{{"size":"large","floor":50,"party":5,"base_xp":10000,"bonus_rooms":360,"unbalanced":{stored}}}"#
        );
        let floor = "game = 'dungeoneering-remaster'";
        site.database
            .execute(&format!("UPDATE runs SET answers = '{answers}' WHERE {floor}"))
            .await;
        site.console(&["/leaderboard dungeoneering-remaster by:score"]).await.succeeds().says(xp);
    }
}
