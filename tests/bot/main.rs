//! The real binary, end to end, against a stand-in for Discord.

#[path = "../gameserver/mod.rs"]
mod gameserver;
#[path = "../harness/mod.rs"]
mod harness;
#[path = "../standin/mod.rs"]
mod standin;

mod accounts;
mod anywhere;
mod cluster;
mod crashes;
mod damaged_logs;
mod database;
mod following;
mod gateway;
mod hosted;
mod live_boards;
mod long_press;
mod morgues;
mod neighbours;
mod operating;
mod outbox;
mod own_games;
mod picker;
mod real_game;
mod removal;
mod responses;
mod review;
mod roles;
mod start_up;
mod story;
mod taps;
mod tasks;
mod users_text;
mod welcome;

const CALLBACK: &str = "POST /interactions/*/*/callback";
const POST: &str = "POST /channels/*/messages";
const EDIT: &str = "PATCH /channels/*/messages/*";
const PIN: &str = "PUT /channels/*/messages/pins/*";
const DOWNLOAD: &str = "GET /attachments/*";
const MORGUE: &str = include_str!("../fixtures/morgues/death.txt");

/// Submits a run that scores 100 for each level, and 100 more.
fn rogue(levels: usize) -> String {
    format!("/submit rogue levels:{levels} items:0 enemies:0 minutes:0 difficulty:1")
}

impl harness::Site {
    async fn stored_runs(&self) -> i64 {
        self.database.number("SELECT COUNT(*) FROM runs").await
    }

    /// Waits until every change has reached Discord, or has been put off for a minute or more.
    async fn outbox_settles(&self) {
        let soon = jiff::Timestamp::now().as_second() + 60;
        let owed = format!("SELECT COUNT(*) FROM posts WHERE due_at <= 1 AND not_before < {soon}");
        harness::eventually("the outbox", async || self.database.number(&owed).await == 0).await;
    }

    /// Posts a live board of Rogue N in the first channel.
    async fn post_board(&self) {
        self.discord.member("Mod").moderator().run("/board post game:rogue").await;
    }
}
