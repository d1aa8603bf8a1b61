//! Challenges and seasons. Every club opens at noon on Friday 25 December 2026.

mod attempts;
mod claims;
mod clans;
mod goals;
mod judging;
mod late;
mod mail;
mod many_games;
mod plays;
mod replay;
mod rounds;
mod rules;
mod seasons;
mod seeds;
mod series;
mod targets;
mod teams;
mod tournament;
mod undoing;

use super::{Club, Text};
use crate::commands::Outcome;

impl Club {
    /// With the rules and the viewer's points, which are a tap away.
    async fn standings(&self, viewer: &str, event: &str) -> Text {
        let board = self.ask(viewer, &format!("/leaderboard event name:{event}")).await;
        let mut all = Text::expect(Outcome::Done, &board);
        for label in ["Rules", "My points"] {
            if board.buttons.iter().any(|button| button.label == label) {
                all.0 += &format!("\n{}", Text::of(&self.press(viewer, &board, label).await).0);
            }
        }
        all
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
