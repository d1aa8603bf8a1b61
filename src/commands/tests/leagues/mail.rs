//! Sources' lines on their way to the bot, late and out of order.

use std::collections::BTreeMap;
use std::io::Cursor;

use fastrand::Rng;

use super::plays::Play;
use crate::commands::tests::{Club, EVERY_SERVER, HOME};
use crate::model::ArchiveCursor;
use crate::time::Moment;

/// A line of a source's logfile or of its milestones.
struct Line {
    written: Moment,
    arrives: Moment,
    file: (&'static str, bool),
    text: String,
}

#[derive(Default)]
pub struct Mail {
    lines: Vec<Line>,
    /// How far the bot has noticed the archive's growth, which a restart forgets.
    pub seen: Option<ArchiveCursor>,
}

impl Mail {
    pub fn post(&mut self, play: &Play, dice: &mut Rng, longest_delay: i64) {
        let milestones = play.milestones().into_iter().map(|text| (text, false));
        for (step, (text, is_game)) in milestones.chain(play.line().zip(Some(true))).enumerate() {
            let (written, file) = (play.time_of(step), (play.source, is_game));
            self.lines.push(Line {
                written,
                arrives: written + dice.i64(0..longest_delay),
                file,
                text,
            });
        }
    }

    /// Hands over the lines that have arrived, or else all that are written, and runs one round of
    /// the jobs that take them.
    pub async fn deliver(&mut self, club: &Club, dice: &mut Rng, all_written: bool) {
        let (community, now) = (&club.bot.community, club.bot.community.now());
        let is_due = |line: &mut Line| if all_written { line.written } else { line.arrives } <= now;
        let mut due: Vec<Line> = self.lines.extract_if(.., is_due).collect();
        dice.shuffle(&mut due);
        let mut files = BTreeMap::<_, String>::new();
        due.iter().for_each(|line| *files.entry(line.file).or_default() += &line.text);
        for ((source, is_games), text) in files {
            if is_games {
                community.archive.load(source, "log".as_ref(), Cursor::new(text)).await.unwrap();
            } else {
                community.archive.load_milestones(source, &text).await;
            }
        }
        self.seen = community.notice_games(EVERY_SERVER, self.seen).await.unwrap();
        community.collect_games(HOME).await.unwrap();
        crate::jobs::tend_events(community, EVERY_SERVER).await.unwrap();
    }
}
