//! How much PostgreSQL reads for a step of a long job. Counting rows tells what a clock can't.

use sqlx::AssertSqlSafe;

use super::{Store, Tx};
use crate::model::{BoardName, Entry, PlayerId, RunNumber, ServerId};

const SERVER: ServerId = ServerId::new(1);

async fn store_after(sql: &str) -> Store {
    let server = reqwest::Url::parse(&std::env::var("TEST_DATABASE_URL").unwrap()).unwrap();
    let url = server.join(&format!("store_{}", fastrand::u64(..))).unwrap();
    let store = Store::open(url.as_str(), crate::games::catalogues()).await.unwrap();
    sqlx::raw_sql(AssertSqlSafe(sql)).execute(&store.readers).await.unwrap();
    store
}

async fn rows_read(tx: &mut Tx, table: &str) -> i64 {
    let sql =
        "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables WHERE relname = $1";
    sqlx::query_scalar(sql).bind(table).fetch_one(tx.connection().await.unwrap()).await.unwrap()
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_step_of_a_ban_reads_its_own_entries_although_the_statistics_know_of_no_such_player() {
    let store = store_after(
        "ALTER TABLE entries SET (autovacuum_enabled = off);
         INSERT INTO entries SELECT run % 3, 'rogue/score', 10 + run % 1000, run, run
            FROM generate_series(1, 20000) run;
         ANALYZE entries;
         INSERT INTO entries SELECT 1, 'rogue/score', 7, run, run
            FROM generate_series(20001, 60000) run",
    )
    .await;
    let mut tx = store.write_batch(SERVER).await.unwrap();
    assert!(!tx.clear_some_entries(PlayerId::from(7)).await.unwrap());
    let read = rows_read(&mut tx, "entries").await;
    assert!(read < 10_000, "{read} of the player's 40,000");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_batch_of_an_import_reads_no_other_servers_bests() {
    let store = store_after(
        "INSERT INTO bests SELECT server, player, 'rogue/score', '', player, player
            FROM generate_series(1, 4000) player, generate_series(1, 2) server;
         ANALYZE bests",
    )
    .await;
    let entry = |player: i64| Entry {
        board: BoardName("rogue/score".to_owned()),
        player: player.into(),
        key: 9_000,
        run: RunNumber::new(4_000 + player),
        filters: Default::default(),
    };
    let mut tx = store.write_batch(SERVER).await.unwrap();
    tx.enter((1..=4_000).map(entry).collect()).await.unwrap();
    let read = rows_read(&mut tx, "bests").await;
    assert!(read <= 4_000, "{read}, where the server has 4,000");
}
