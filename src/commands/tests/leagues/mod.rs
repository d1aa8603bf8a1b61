//! Challenges and seasons. Every club opens at noon on Friday 25 December 2026.

mod attempts;
mod claims;
mod goals;
mod judging;
mod late;
mod plays;
mod replay;
mod rules;
mod seasons;
mod seeds;
mod series;
mod targets;
mod teams;
mod undoing;

use super::{Club, Text};

impl Club {
    async fn standings(&self, viewer: &str, event: &str) -> Text {
        self.ok(viewer, &format!("/leaderboard event name:{event}")).await
    }

    async fn rows_of(&self, event: &str) -> Vec<String> {
        self.standings("Zed", event).await.rows().into_iter().map(str::to_owned).collect()
    }

    /// The lines of the sheet that `/mod export` sends.
    async fn exported(&self, options: &str) -> Vec<String> {
        let reply = self.ask("Admin", &format!("/mod export {options}")).await;
        let sheet = String::from_utf8(reply.file.expect("a sheet").bytes).unwrap();
        sheet.lines().map(str::to_owned).collect()
    }

    /// Moves the clock, and returns the posts that are then sent or edited.
    async fn posts_at(&self, moment: &str) -> Vec<Text> {
        self.set_time(moment);
        self.posts().await.iter().map(Text::of).collect()
    }
}

impl Text {
    fn title(&self) -> &str {
        self.0.lines().next().unwrap_or_default()
    }
}

fn titles(posts: &[Text]) -> Vec<&str> {
    posts.iter().map(Text::title).collect()
}
