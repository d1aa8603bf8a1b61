//! Games for the archive, for the tests of accounts, the feed and trust.

use std::io::Cursor;

use super::{Club, EVERY_SERVER};

/// A logfile's line for a game that ended at `YYYY-MM-DD hh:mm`, ten minutes past the hour or later.
fn line(name: &str, ended: &str, figures: &str) -> String {
    let part = |range: std::ops::Range<usize>| &ended[range];
    let month: u8 = part(5..7).parse().unwrap();
    let hour = format!("{}{:02}{}{}", part(0..4), month - 1, part(8..10), part(11..13));
    let minute = part(14..16);
    format!(
        "v=0.33.0:lv=0.1:name={name}:race=Minotaur:cls=Fighter:char=MiFi:start={hour}00{minute}S:\
         end={hour}{minute}00S:{figures}\n"
    )
}

pub fn death(name: &str, ended: &str, score: i64) -> String {
    let figures = format!("xl=3:place=D::2:dur=600:turn=900:sc={score}:ktyp=mon:killer=Sigmund");
    line(name, ended, &figures)
}

pub fn late_death(name: &str, ended: &str) -> String {
    let figures = "xl=25:place=Zot::5:urune=3:dur=9000:turn=80000:sc=600000:ktyp=mon:killer=a lich";
    line(name, ended, figures)
}

/// With 3 runes. By the formula it scores 305,000 and 56.25 billion over the turns and one, plus
/// 700,000 for its experience.
pub fn win(name: &str, ended: &str, turns: i64) -> String {
    let score = 1_005_000 + 56_250_000_000 / (turns + 1);
    line(name, ended, &format!("xl=27:urune=3:dur=9000:turn={turns}:sc={score}:ktyp=winning"))
}

impl Club {
    /// Adds lines to a source's log, and lets the members' runs follow.
    pub(super) async fn logged(&self, source: &str, lines: impl Into<String>) {
        let (archive, lines) = (&self.bot.community.archive, Cursor::new(lines.into()));
        let tally = archive.load(source, "logfile".as_ref(), lines).await.unwrap();
        assert_eq!((tally.bad, tally.left_out), (0, 0));
        self.settle().await;
    }

    pub(super) async fn vouch(&self, member: &str, name: &str) {
        self.ok("Admin", &format!("/mod account player:{member} name:{name} source:cao")).await;
        self.settle().await;
    }

    pub(super) async fn settle(&self) {
        crate::jobs::catch_up(&self.bot.community, EVERY_SERVER).await.unwrap();
    }

    /// Ann holds Explorer on cao, which has one old death that scored 40.
    pub(super) async fn with_ann_online() -> Self {
        let club = Self::open().await;
        club.logged("cao", death("Explorer", "2026-11-01 10:10", 40)).await;
        club.vouch("Ann", "explorer").await;
        club
    }

    pub(super) async fn top_scores(&self) -> Vec<String> {
        self.ok("Cy", "/leaderboard dcss").await.rows().into_iter().map(str::to_owned).collect()
    }
}
