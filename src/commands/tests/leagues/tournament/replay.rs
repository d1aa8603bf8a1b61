//! Sixteen days for 300 players in 50 clans, against a brute-force scoring. Lines arrive late and
//! out of order, rosters change, moderators rule, and the bot restarts and is down for two days.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::Ordering::Relaxed;

use fastrand::Rng;

use super::super::mail::Mail;
use super::super::plays::{Did, End, Play};
use super::CREATE;
use super::brute::{self, Game};
use crate::cli::line::player;
use crate::commands::tests::{Club, HOME, Text};
use crate::model::{Run, RunNumber, RunsOf};
use crate::time::{DAY, HOUR, Moment};

const PLAYERS: usize = 300;
const CLANS: usize = 50;
const GAMES_A_DAY: usize = 70;
const DAYS: i64 = 16;

/// Every branch on the way is logged, as in a real game.
const WAY_TO_THE_ORB: [Did; 12] = [
    Did::Logged("br.enter", "Lair::1", "entered the Lair of Beasts"),
    Did::Logged("br.enter", "Swamp::1", "entered the Swamp"),
    Did::Logged("br.end", "Swamp::4", "reached level 4 of the Swamp"),
    Did::FindRune,
    Did::FindRune,
    Did::FindRune,
    Did::Logged("br.end", "D::15", "reached level 15 of the Dungeon"),
    Did::Logged("br.enter", "Depths::1", "entered the Depths"),
    Did::Logged("br.end", "Depths::4", "reached level 4 of the Depths"),
    Did::Logged("br.enter", "Zot::1", "entered the Realm of Zot"),
    Did::Logged("br.end", "Zot::5", "reached level 5 of the Realm of Zot"),
    Did::TakeOrb,
];
const ON_THE_SIDE: [Did; 16] = [
    Did::Logged("uniq", "D::2", "killed Sigmund"),
    Did::Logged("uniq", "D::3", "pacified Ijyb"),
    Did::Logged("uniq", "D::3", "banished Grinder"),
    Did::Logged("ghost", "D::4", "killed the ghost of P1 the Digger, a weakling NaMo"),
    Did::Logged("ghost", "D::5", "killed the ghost of P1 the Digger, a weakling NaMo"),
    Did::Logged("br.enter", "Sewer", "entered a sewer"),
    Did::Logged("god.maxpiety", "D::9", "became the Champion of Okawaru"),
    Did::Logged("god.maxpiety", "D::9", "became the Champion of Trog"),
    Did::Logged("god.renounce", "D::9", "abandoned Trog"),
    Did::Logged("gem.found", "D::9", "found a smoky gem with 20 turns to spare"),
    Did::Logged("gem.found", "D::9", "found an earthy gem with 20 turns to spare"),
    Did::Logged("rune", "D::9", "found an abyssal rune of Zot"),
    Did::Logged("zig.enter", "Zig::1", "entered a ziggurat"),
    Did::Logged("zig", "Zig::9", "reached level 9 of a ziggurat"),
    Did::Logged("zig.exit", "Zig::12", "left a ziggurat at level 12"),
    Did::Logged("zig.exit", "Zig::27", "left a ziggurat at level 27"),
];
const SPECIES: [&str; 5] = ["Minotaur", "Gargoyle", "Naga", "Troll", "Gnoll"];
const BACKGROUNDS: [&str; 4] = ["Fighter", "Monk", "Hunter", "Brigand"];

struct Replay {
    club: Club,
    dice: Rng,
    opening: Moment,
    mail: Mail,
    plays: Vec<Play>,
    /// Games that were voided or excluded, by their places in the list.
    ruled_out: BTreeSet<usize>,
    banned: BTreeSet<String>,
    awards: BTreeMap<String, i64>,
    rosters: BTreeMap<String, Vec<String>>,
}

#[tokio::test]
async fn sixteen_days_of_300_players_in_50_clans_match_a_brute_force_scoring() {
    let mut replay = Replay::set_up().await;
    let mut results = None;
    for day in 1..=DAYS + 3 {
        let now = replay.opening + day * DAY - HOUR;
        if day <= DAYS + 1 {
            (0..GAMES_A_DAY).for_each(|_| replay.begin_a_game(now));
        }
        replay.club.time.store(now.unix(), Relaxed);
        if [10, 11].contains(&day) {
            continue;
        }
        if day % 6 == 0 {
            (replay.club, replay.mail.seen) = (replay.club.restarted().await, None);
        }
        // Some lines are still on their way when the results come out, on the day before the last.
        let is_checked = [7, 14, DAYS + 3].contains(&day);
        replay.mail.deliver(&replay.club, &mut replay.dice, is_checked).await;
        match day {
            5 => replay.swap("P1", "P7", true).await,
            12 => replay.swap("P2", "P14", false).await,
            _ => {}
        }
        if is_checked {
            replay.rule().await;
            replay.check().await;
        }
        let posts = replay.club.send_posts().await.into_iter().map(|(_, post)| Text::of(&post));
        results = posts.rev().find(|post| post.title() == "Results of Open").or(results);
    }
    let table = replay.expected(false);
    let (winner, (_, points)) = table.iter().min_by_key(|(_, (rank, _))| *rank).unwrap();
    let row = format!("#1 {winner} · {} points", crate::text::number::show(*points));
    results.expect("the results").has(&row).has("Amendments since it closed");
}

impl Replay {
    async fn set_up() -> Self {
        let club = Club::with_online(&[]).await;
        let names = Vec::from_iter((0..PLAYERS).map(|nth| format!("P{nth}")));
        let mut sheet = String::new();
        for (nth, name) in names.iter().enumerate() {
            // One in ten plays on both sources.
            let source = if nth % 10 == 0 { "" } else { ["cao", "cdi"][nth % 2] };
            sheet += &format!("'{},{name},{source}\n", player(name).id);
        }
        let preview = club.ask("Mod", &format!("/mod accounts file:{}", club.file(sheet))).await;
        Text::of(&club.press("Mod", &preview, "Link them").await).has("Linked 300 accounts");
        let mut rosters = BTreeMap::new();
        for (nth, members) in names.chunks(PLAYERS / CLANS).enumerate() {
            club.clan(&format!("C{nth}"), &Vec::from_iter(members.iter().map(String::as_str)))
                .await;
            rosters.insert(format!("C{nth}"), members.to_vec());
        }
        club.ok("Mod", CREATE).await;
        let (opening, dice) = (club.bot.community.now(), Rng::with_seed(16));
        let (mail, plays, ruled_out, banned, awards) = Default::default();
        Self { club, dice, opening, mail, plays, ruled_out, banned, awards, rosters }
    }

    /// It begins in the day before `now`, and some take days. The first few players win often.
    fn begin_a_game(&mut self, now: Moment) {
        let dice = &mut self.dice;
        let player = if dice.u8(..5) == 0 { dice.usize(..16) } else { dice.usize(..PLAYERS) };
        let wins = dice.u8(..30) < if player < 16 { 15 } else { 1 };
        let reach = if wins { WAY_TO_THE_ORB.len() } else { dice.usize(..9).saturating_sub(5) };
        let mut deeds = WAY_TO_THE_ORB[..reach].to_vec();
        for _ in 0..dice.usize(..if wins { 6 } else { 3 }) {
            deeds.insert(dice.usize(..=deeds.len()), dice.choice(ON_THE_SIDE).unwrap());
        }
        let god = dice.choice(["", ":god=Xom", ":god=Okawaru"]).unwrap();
        let play = Play {
            name: format!("P{player}"),
            source: ["cao", "cdi"][if player % 10 == 0 { dice.usize(..2) } else { player % 2 }],
            character: [dice.choice(SPECIES), dice.choice(BACKGROUNDS)]
                .map(|it| it.unwrap().into()),
            start: now - dice.i64(0..DAY),
            pace: if dice.u8(..6) == 0 { dice.i64(HOUR..8 * HOUR) } else { dice.i64(60..900) },
            deeds: [vec![Did::Begin], deeds].concat(),
            level: if wins { 27 } else { dice.i64(2..14) },
            end: match dice.u8(..12) {
                0 => None,
                _ if wins => Some(End::Won),
                1 => Some(End::Quit),
                _ => Some(End::Died),
            },
            // No two are the same, since a name, turns, a time and a score tell a game.
            score: dice.i64(1..200) * if wins { 50_000 } else { 2_000 } + self.plays.len() as i64,
            without_potions: 0,
            more: format!(":kills={}{god}", dice.u32(900..5_000)),
        };
        self.mail.post(&play, dice, 3 * DAY);
        self.plays.push(play);
    }

    /// Two players of different clans change places.
    async fn swap(&mut self, one: &str, other: &str, is_in_time: bool) {
        let clan_of = |name: &str| {
            let (clan, members) =
                self.rosters.iter().find(|it| it.1.contains(&name.into())).unwrap();
            (clan.clone(), members[0].clone())
        };
        let moves = [(one, other, clan_of(other)), (other, one, clan_of(one))];
        for name in [one, other] {
            self.club.ok(name, "/clan leave").await;
        }
        for (name, replaced, (clan, host)) in moves {
            self.club.recruit(&host, name).await;
            if is_in_time {
                let roster = self.rosters.get_mut(&clan).unwrap();
                roster.retain(|member| member != replaced);
                roster.push(name.to_owned());
            }
        }
    }

    /// The two best games go, one player gets an award, and another a ban.
    async fn rule(&mut self) {
        let mut db = self.club.bot.community.store.read(HOME).await.unwrap();
        let mut runs = db.runs_from(RunsOf::Everyone, RunNumber::FIRST, i64::MAX).await.unwrap();
        drop(db);
        let index = |run: &Run| {
            let is_it = |it: &Play| it.name == run.player.name && Some(it.start) == run.started_at;
            self.plays.iter().position(is_it).unwrap()
        };
        let window = self.opening..self.opening + DAYS * DAY;
        runs.retain(|run| {
            [run.started_at, run.played_at].iter().all(|it| window.contains(&it.unwrap()))
        });
        runs.retain(|run| run.is_ranked() && !self.ruled_out.contains(&index(run)));
        runs.sort_by_key(|run| run.score_key);
        let (best, second, nth) = (&runs[0], &runs[1], self.banned.len());
        let (awarded, banned) = (format!("P{}", 40 + nth), format!("P{}", 3 + 6 * nth));
        for command in [
            format!("/mod void run:{}", best.number),
            format!("/event exclude name:Open run:{}", second.number),
            format!("/event award name:Open player:{awarded} points:700"),
            format!("/mod ban player:{banned}"),
        ] {
            self.club.ok("Mod", &format!("{command} reason:judged")).await;
        }
        let ruled_out = [index(best), index(second)];
        self.ruled_out.extend(ruled_out);
        self.awards.insert(awarded, 700);
        self.banned.insert(banned);
    }

    fn expected(&self, of_clans: bool) -> brute::Table {
        let end = self.opening + DAYS * DAY;
        let counted = self.plays.iter().enumerate().filter(|(index, play)| {
            (self.opening..end).contains(&play.start)
                && !self.ruled_out.contains(index)
                && !self.banned.contains(&play.name)
        });
        let until = end.min(self.club.bot.community.now() + 1);
        let games = Vec::from_iter(counted.map(|(_, play)| Game::before(play, until)));
        let alone = (0..PLAYERS).map(|nth| (format!("P{nth}"), vec![format!("P{nth}")]));
        let entrants = if of_clans { self.rosters.clone() } else { alone.collect() };
        brute::table(&games, &entrants, &self.awards, of_clans)
    }

    async fn check(&self) {
        for (of_clans, at_least) in [(false, 200), (true, CLANS)] {
            let options = format!("event:Open standings:true clans:{of_clans}");
            let (sheet, expected) = (self.club.exported(&options).await, self.expected(of_clans));
            assert!(expected.len() >= at_least, "only {} of them", expected.len());
            assert_eq!(sheet.len() - 1, expected.len(), "{options}");
            for line in &sheet[1..] {
                let cells: Vec<&str> = line.split(',').collect();
                let found = (cells[0].parse().unwrap(), cells[5].parse().unwrap());
                assert_eq!(Some(&found), expected.get(cells[1]), "{}\n{line}", sheet[0]);
            }
        }
    }
}
