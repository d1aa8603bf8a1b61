//! How much PostgreSQL reads for a step of a long job. Counting rows tells what a clock can't.

use sqlx::AssertSqlSafe;

use super::{Store, Tx};
use crate::model::{BoardName, Entry, PlayerId, RunNumber, ServerId};

const SERVER: ServerId = ServerId::new(1);

async fn store_after(sql: &str) -> Store {
    let server = reqwest::Url::parse(&std::env::var("TEST_DATABASE_URL").unwrap()).unwrap();
    let url = server.join(&format!("store_{}", fastrand::u64(..))).unwrap();
    let store = Store::open(url.as_str(), crate::games::catalogues()).await.unwrap();
    sqlx::raw_sql(AssertSqlSafe(sql)).execute(&store.database.readers).await.unwrap();
    store
}

async fn rows_read(tx: &mut Tx, table: &str) -> i64 {
    let sql =
        "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables WHERE relname = $1";
    sqlx::query_scalar(sql).bind(table).fetch_one(tx.connection()).await.unwrap()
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

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_submission_reads_no_run_over_and_over_by_a_plan_that_was_made_for_an_empty_table() {
    let runs = |numbers: &str| {
        format!(
            "INSERT INTO runs (server_id, number, player_id, game, answers, revision, score, status,
                submitted_at, source, origin, fingerprint)
             SELECT 1, run, 7, 'rogue', '{{}}', 1, run, 'approved', 0, 'typed', run, run
             FROM generate_series({numbers}) run"
        )
    };
    let player =
        "INSERT INTO players (server_id, player_id, name, name_key) VALUES (1, 7, 'A', 'a')";
    let store = store_after(&format!("{player}; {}", runs("1, 1"))).await;
    let mut tx = store.write(SERVER).await.unwrap();
    let run = tx.run(RunNumber::FIRST).await.unwrap().unwrap();
    // PostgreSQL keeps a statement's plan from its sixth use.
    for _ in 0..6 {
        tx.like_typed(&run).await.unwrap();
    }
    let connection = tx.connection();
    sqlx::raw_sql(AssertSqlSafe(runs("2, 1000"))).execute(connection).await.unwrap();

    assert_eq!(tx.like_typed(&run).await.unwrap().len(), 1);
    let read = rows_read(&mut tx, "runs").await;
    assert!(read < 3_000, "{read}, where the server has 1,000");
}
