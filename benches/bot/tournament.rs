//! The standings of a tournament, and how they grow with its games.

use std::time::Duration;

use fastrand::Rng;

use crate::Bench;
use crate::gameserver::{GameServer, death, stamp};
use crate::harness::Site;
use crate::measure::{GROWTH, Target, compare, judge, median, time};

const LOG: &str = "/0.34/logfile";
const MILESTONES: &str = "/0.34/milestones";
const CLAN: u64 = 6;
/// Two a day, for sixteen days.
const GAMES_A_PLAYER: u64 = 32;
const DAY: u64 = 86_400;
const READINGS: usize = 5;
const BOARDS: [(&str, &str); 3] = [
    ("players' standings", "/leaderboard event name:Open"),
    ("clans' standings", "/leaderboard event name:Open clans:true"),
    ("/target event", "/target event:Open"),
];

const SPECIES: [&str; 6] = ["Minotaur", "Gargoyle", "Naga", "Troll", "Gnoll", "Tengu"];
const BACKGROUNDS: [&str; 5] = ["Fighter", "Monk", "Hunter", "Brigand", "Conjurer"];
const BRANCHES: [&str; 10] =
    ["Lair", "Orc", "Swamp", "Snake", "Vaults", "Elf", "Slime", "Crypt", "Depths", "Zot"];
const RUNES: [&str; 5] = ["decaying", "serpentine", "silver", "slimy", "golden"];
const MILESTONES_OF_A_WIN: u64 = 70;

pub async fn figures(bench: Bench) {
    let clans = (50 / bench.shrink).max(2);
    let (usual, tenfold) = (clans * CLAN * GAMES_A_PLAYER, clans * CLAN * GAMES_A_PLAYER * 10);
    let (times, longer) =
        (readings(bench, clans, usual).await, readings(bench, clans, tenfold).await);
    for (((what, _), time), longer) in BOARDS.into_iter().zip(times).zip(longer) {
        let what = format!("{what}, with {usual} games in {clans} clans");
        judge(&what, time, "ms", Target::AtMost(1_000.0));
        compare("  with ten times the games", (longer, "ms"), longer / time, "that time", GROWTH);
    }
}

/// The median time of each board, in milliseconds.
async fn readings(bench: Bench, clans: u64, games: u64) -> Vec<f64> {
    let (site, server, players) =
        (bench.site_that_keeps_replies().await, GameServer::start().await, clans * CLAN);
    server.write(LOG, death("Stranger", 1));
    server.write(MILESTONES, "");
    let _bot = site.start_with(&mut site.command_following(&server.source("one", &["0.34"]))).await;
    site.archive_has_games(1).await;
    set_up(&site, players).await;

    let (opening, mut dice) =
        (jiff::Timestamp::now().as_second() as u64 - 15 * DAY, Rng::with_seed(1));
    let played =
        (0..games).map(|nth| game(nth % players, opening + nth * 14 * DAY / games, &mut dice));
    let (milestones, lines): (String, String) = played.unzip();
    let stored = milestones.lines().count() as i64;
    server.append(MILESTONES, milestones);
    server.append(LOG, lines);
    for (table, rows) in [("steps", stored), ("runs", games as i64)] {
        while site.database.number(&format!("SELECT COUNT(*) FROM {table}")).await < rows {
            tokio::time::sleep(Duration::from_millis(500)).await;
        }
    }

    let (reader, mut medians) = (site.discord.member("P0"), Vec::new());
    reader.run(BOARDS[0].1).await.says(&format!("{players} players"));
    reader.run(BOARDS[1].1).await.says(&format!("{clans} clans"));
    for (_, line) in BOARDS {
        let mut times = Vec::new();
        for _ in 0..READINGS {
            times.push(time(&reader, line).await);
        }
        medians.push(median(times));
    }
    medians
}

async fn set_up(site: &Site, players: u64) {
    let owner = site.discord.member("Owner").manager();
    for nth in 0..players {
        owner
            .run(&format!("/mod account player:P{nth} name:P{nth} source:one"))
            .await
            .says("Linked");
        let member = site.discord.member(&format!("P{nth}"));
        if nth.is_multiple_of(CLAN) {
            member.run(&format!("/clan create name:C{nth}")).await.says("founded");
        } else {
            let founder = site.discord.member(&format!("P{}", nth - nth % CLAN));
            let invitation = founder.run(&format!("/clan invite player:P{nth}")).await;
            member.press(&invitation, "Join").await.says("joined");
        }
    }
    let create = "/event create name:Open game:dcss template:tournament start:16 days ago end:17d";
    owner.run(create).await.says("is set");
}

/// A game's milestones and its line. One in thirty is a win, and the rest have about six milestones.
fn game(player: u64, start: u64, dice: &mut Rng) -> (String, String) {
    let is_won = dice.u8(..30) == 0;
    let steps = if is_won { MILESTONES_OF_A_WIN } else { 1 + dice.u64(..16).min(dice.u64(..16)) };
    let (species, background) = (dice.choice(SPECIES).unwrap(), dice.choice(BACKGROUNDS).unwrap());
    let state = |step: u64| {
        let (level, runes, turn) = (1 + step * 26 / MILESTONES_OF_A_WIN, step / 20, step * 1_000);
        format!(
            "v=0.34.1:lv=0.1:name=P{player}:race={species}:cls={background}:god=Okawaru:xl={level}:\
             urune={runes}:start={}:dur={}:turn={turn}",
            stamp(start),
            step * 200
        )
    };
    let mut milestones = String::new();
    for step in 0..steps {
        let branch = BRANCHES[(step * 10 / MILESTONES_OF_A_WIN) as usize];
        let (kind, sentence) = match step {
            0 => ("begin", "began the quest for the Orb".to_owned()),
            9 => ("god.maxpiety", "became the Champion of Okawaru".to_owned()),
            20 | 40 | 60 => {
                ("rune", format!("found a {} rune of Zot", dice.choice(RUNES).unwrap()))
            }
            _ if step % 7 == 3 => ("br.enter", format!("entered {branch}")),
            _ if step % 7 == 6 => ("br.end", format!("reached the end of {branch}")),
            _ => ("uniq", format!("killed Unique{}", step + dice.u64(..20))),
        };
        let (state, time) = (state(step), stamp(start + step * 200));
        milestones +=
            &format!("{state}:place={branch}::1:time={time}:type={kind}:milestone={sentence}.\n");
    }
    let (ending, score) = if is_won { ("winning", 1_500_000) } else { ("mon:killer=an ogre", 0) };
    // The score has the start in it, since two games that agree in every figure are one.
    let (state, end) = (state(steps), stamp(start + steps * 200));
    let (score, kills) = (score + start % (15 * DAY), steps * 50 + dice.u64(..500));
    (milestones, format!("{state}:place=D::1:sc={score}:kills={kills}:ktyp={ending}:end={end}\n"))
}
