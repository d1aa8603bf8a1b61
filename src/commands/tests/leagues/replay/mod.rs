//! Five weeks of two leagues for 300 players, against a brute-force scoring. Lines arrive late and
//! out of order, moderators rule, and the bot restarts and is once down over a change of round.

mod brute;

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;

use fastrand::Rng;

use super::mail::Mail;
use super::plays::{Did, End, Play};
use super::{Club, Text};
use crate::commands::tests::HOME;
use crate::model::{PostId, RunNumber, RunsOf};
use crate::time::{DAY, HOUR, Moment};
use brute::{Round, Table, World};

const PLAYERS: usize = 300;
const GAMES_A_DAY: usize = 70;
const WEEK: i64 = 7 * DAY;
const DOWN: std::ops::Range<i64> = 13..16;

struct Replay {
    club: Club,
    dice: Rng,
    opening: Moment,
    world: World,
    rounds: Vec<Round>,
    mail: Mail,
    posts: BTreeMap<PostId, Text>,
}

#[tokio::test]
async fn five_weeks_of_300_players_match_a_brute_force_scoring() {
    let mut replay = Replay::set_up().await;
    for day in 1..=38 {
        let now = replay.opening + day * DAY - HOUR;
        (0..GAMES_A_DAY).for_each(|_| replay.begin_a_game(now));
        replay.club.time.store(now.unix(), Relaxed);
        if DOWN.contains(&day) {
            continue;
        }
        if day % 8 == 0 {
            (replay.club, replay.mail.seen) = (replay.club.restarted().await, None);
        }
        let is_checked = [4, 16, 25, 38].contains(&day);
        replay.tend(is_checked).await;
        if is_checked {
            replay.check().await;
            replay.rule().await;
            replay.check().await;
        }
    }
    replay.tend(false).await;
    replay.check_the_announcements();
}

impl Replay {
    async fn set_up() -> Self {
        let club = Club::with_online(&[]).await;
        for player in 0..PLAYERS {
            // One in ten plays on both sources.
            let source =
                if player % 10 == 0 { "" } else { ["source:cao", "source:cdi"][player % 2] };
            club.ok("Admin", &format!("/mod account player:P{player} name:P{player} {source}"))
                .await;
        }
        let weekly = "game:dcss repeat:weekly";
        for command in [
            "/season create name:Sudden events:5 best_of:4",
            &format!("/event create name:SD {weekly} template:sudden-death season:Sudden"),
            "/season create name:Costumes events:5 scoring:points",
            &format!("/event create name:CP {weekly} template:cosplay where:Mi|Gr season:Costumes"),
        ] {
            club.ok("Mod", command).await;
        }
        let (opening, dice) = (club.bot.community.now(), Rng::with_seed(5));
        let (world, rounds, mail, posts) = Default::default();
        let mut replay = Self { club, dice, opening, world, rounds, mail, posts };
        replay.tend(false).await;
        replay
    }

    /// It begins in the day before `now`, and some take weeks.
    fn begin_a_game(&mut self, now: Moment) {
        let dice = &mut self.dice;
        let (player, reach) = (dice.usize(..PLAYERS), dice.usize(..7).min(dice.usize(..9)));
        let path =
            [Did::EnterLair, Did::ReachLairsEnd, Did::FindRune, Did::FindRune, Did::FindRune];
        let mut deeds = Vec::from_iter(path.into_iter().chain([Did::TakeOrb]).take(reach));
        for extra in [Did::KillUnique, Did::Champion] {
            if dice.u8(..3) == 0 {
                deeds.insert(dice.usize(..=deeds.len()), extra);
            }
        }
        let weeks = self.rounds.iter().rev().find_map(|round| round.character.clone()).unwrap();
        let others = [["Minotaur", "Fighter"], ["Gargoyle", "Monk"], ["Naga", "Hunter"]];
        let play = Play {
            name: format!("P{player}"),
            source: ["cao", "cdi"][if player % 10 == 0 { dice.usize(..2) } else { player % 2 }],
            character: others.get(dice.usize(..8)).map_or(weeks, |it| it.map(str::to_owned)),
            start: now - dice.i64(0..DAY),
            pace: if dice.u8(..5) == 0 { dice.i64(HOUR..2 * DAY) } else { dice.i64(60..HOUR) },
            level: if reach == 0 { dice.i64(1..8) } else { dice.i64(9..=27) },
            end: match dice.u8(..10) {
                0 => None,
                1 => Some(End::Quit),
                _ => Some(if reach == 6 { End::Won } else { End::Died }),
            },
            // Few enough for ties.
            score: dice.i64(1..9) * if reach == 6 { 2_000_000 } else { 100 },
            deeds: [vec![Did::Begin], deeds].concat(),
            without_potions: 0,
            more: String::new(),
        };
        self.mail.post(&play, dice, 20 * HOUR);
        self.world.plays.push(play);
    }

    /// One round of each job. Players learn a week's character from its announcement.
    async fn tend(&mut self, all_written: bool) {
        self.mail.deliver(&self.club, &mut self.dice, all_written).await;
        let community = &self.club.bot.community;
        self.posts
            .extend(self.club.send_posts().await.iter().map(|(id, post)| (*id, Text::of(post))));
        for event in community.store.read(HOME).await.unwrap().events().await.unwrap().iter().rev()
        {
            let (name, filters) = (event.rules.name.clone(), &event.rules.filters);
            if self.rounds.iter().all(|round| round.name != name) {
                let start = self.opening + (name[4..].parse::<i64>().unwrap() - 1) * WEEK;
                let drawn = || ["species", "background"].map(|part| filters[part].clone());
                let (character, (excluded, awards)) =
                    (name.starts_with("SD").then(drawn), Default::default());
                self.rounds.push(Round {
                    name,
                    window: start..start + WEEK,
                    character,
                    excluded,
                    awards,
                });
            }
        }
    }

    /// In every round so far: an award, and a good game voided and another excluded. Then a ban.
    async fn rule(&mut self) {
        let mut db = self.club.bot.community.store.read(HOME).await.unwrap();
        let runs = db.runs_from(RunsOf::Everyone, RunNumber::FIRST, i64::MAX).await.unwrap();
        drop(db);
        let numbers: BTreeMap<_, _> =
            runs.iter().map(|run| ((&run.player.name, run.started_at), run.number)).collect();
        let World { plays, void, banned } = &mut self.world;
        for round in &mut self.rounds {
            let mut entered: Vec<_> = (plays.iter().enumerate())
                .filter(|(index, _)| !void.contains(index) && !round.excluded.contains(index))
                .filter(|(_, play)| round.takes(play) && !banned.contains(&play.name))
                .filter_map(|(at, play)| {
                    Some((at, play, numbers.get(&(&play.name, Some(play.start)))?))
                })
                .collect();
            entered.sort_by_key(|(_, play, _)| play.deeds.len());
            let [(_, weak, _), .., (second, _, to_exclude), (best, _, to_void)] = entered[..]
            else {
                continue;
            };
            let (name, points) = (&round.name, self.dice.i64(1..12));
            for command in [
                format!("/mod void run:{to_void}"),
                format!("/event exclude name:{name} run:{to_exclude}"),
                format!("/event award name:{name} player:{} points:{points}", weak.name),
            ] {
                self.club.ok("Mod", &format!("{command} reason:judged")).await;
            }
            void.insert(best);
            round.excluded.insert(second);
            *round.awards.entry(weak.name.clone()).or_default() += points;
        }
        let player = format!("P{}", banned.len() * 7);
        self.club.ok("Mod", &format!("/mod ban player:{player} reason:judged")).await;
        banned.insert(player);
    }

    /// Each table by the `/mod export` options that give it, and the column of its points.
    fn expected(&self) -> Vec<(String, usize, Table)> {
        let (now, mut paid) = (self.club.bot.community.now(), Default::default());
        let tables = self.rounds.iter().map(|it| (&it.name, it.table(&self.world, now, &mut paid)));
        let tables = Vec::from_iter(tables);
        let of = |series| {
            let rounds = tables.iter().filter(|(name, _)| name.starts_with(series));
            Vec::from_iter(rounds.map(|(_, table)| table.clone()))
        };
        let for_place =
            |rank: usize, points| match [25, 18, 15, 12, 10, 8, 6, 4, 2, 1].get(rank - 1) {
                Some(&earned) if points > 0 => earned,
                _ => 0,
            };
        let rounds = tables.iter();
        rounds
            .map(|(name, table)| (format!("standings:true event:{name}"), 5, table.clone()))
            .chain([
                ("season:Sudden".to_owned(), 3, brute::season(&of("SD"), 4, for_place)),
                ("season:Costumes".to_owned(), 3, brute::season(&of("CP"), 5, |_, points| points)),
            ])
            .collect()
    }

    async fn check(&self) {
        for (options, column, expected) in self.expected() {
            let sheet = self.club.exported(&options).await;
            assert_eq!(sheet.len() - 1, expected.len(), "{options}");
            for line in &sheet[1..] {
                let cells: Vec<&str> = line.split(',').collect();
                let found = (cells[0].parse().unwrap(), cells[column].parse().unwrap());
                assert_eq!(Some(&found), expected.get(cells[1]), "{options}: {line}");
            }
        }
    }

    fn check_the_announcements(&self) {
        assert_eq!(self.rounds.len(), 10);
        let only = |title: String| {
            let posts = Vec::from_iter(self.posts.values().filter(|post| post.title() == title));
            assert_eq!(posts.len(), 1, "{title}");
            posts[0]
        };
        for (options, _, table) in self.expected() {
            let results = only(match options.rsplit_once(':').unwrap() {
                ("season", name) => format!("{name} · final results"),
                (_, name) => format!("Results of {name}"),
            });
            assert!(table.len() > 60, "{options} has only {} players", table.len());
            for (name, (_, points)) in table.iter().filter(|(_, (rank, _))| *rank == 1) {
                results.has(&format!("#1 {name} · {points} points"));
            }
        }
        for round in &self.rounds {
            let openings = ["is open", "has ended"].map(|state| format!("{} {state}", round.name));
            let posts =
                self.posts.values().filter(|post| openings.iter().any(|it| it == post.title()));
            assert_eq!(posts.count(), 1, "{}", round.name);
        }
    }
}
