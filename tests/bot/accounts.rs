//! An account from its proof to its games, against both stand-ins.

use crate::following::{LOG, follow, polled};
use crate::gameserver::{Fault, GameServer, Logs, death, milestone};
use crate::harness::{Site, eventually};
use crate::standin::CHANNEL;

const FEED: u64 = CHANNEL + 1;
const RCFILE: &str = "/rcfiles/0.34/Explorer.rc";
const MILESTONES: &str = "/0.34/milestones";

/// The number of a game of the stand-in's logs that begins in the next two hours.
pub fn upcoming() -> u64 {
    let since_the_first = jiff::Timestamp::now().as_second() - 1_769_904_000;
    since_the_first.unsigned_abs() / 3_600 + 2
}

#[tokio::test]
async fn a_line_in_the_rcfile_proves_one_account_for_one_member() {
    let server = GameServer::start().await;
    server.write(LOG, death("Explorer", 1) + &death("Stranger", 1));
    let (site, _bot) = follow(&server).await;
    site.archive_has_games(2).await;
    let (ann, bo) = (site.discord.member("Ann"), site.discord.member("Bo"));
    assert_eq!(ann.complete("/account link name:explorer source:o").await.choices(), ["one"]);

    let asked = ann.run("/account link name:explorer source:one").await;
    let text = asked.text();
    let line = text.split('`').find(|part| part.starts_with("# runeboard")).unwrap();
    assert!(asked.private);
    ann.press(&asked, "Verify").await.says("no rcfile");
    server.write(RCFILE, "autofight_stop = 50\n");
    ann.press(&asked, "Verify").await.says("has your line yet");
    server.append(RCFILE, line);
    server.write("/rcfiles/0.34/Stranger.rc", line);

    let copied = ann.run("/account link name:Stranger source:one").await;
    ann.press(&copied, "Verify").await.says("has your line yet");
    let stolen = bo.run("/account link name:Explorer source:one").await;
    bo.press(&stolen, "Verify").await.says("has your line yet");

    ann.press(&asked, "Verify").await.says("Linked Explorer on one");
    eventually("Ann's game", async || bo.run("/leaderboard dcss").await.text().contains("Ann"))
        .await;
    bo.run("/leaderboard dcss").await.omits("Stranger");
    bo.run("/account link name:Explorer source:one").await.says("is linked to Ann");
    server.fail("/rcfiles/0.34/Stranger.rc", Fault::Html(403));
    ann.press(&copied, "Verify").await.says("can't read rcfiles");
}

#[tokio::test]
async fn one_line_proves_a_name_on_every_source_whose_rcfile_has_it() {
    let (mut servers, mut sources) = (Vec::new(), String::new());
    for (number, source) in (1..).zip(["one", "two", "three"]) {
        let server = GameServer::start().await;
        server.write(LOG, death("Explorer", number));
        server.write(RCFILE, "autofight_stop = 50\n");
        sources += &server.source(source, &["0.34"]);
        servers.push(server);
    }
    let site = Site::new().await;
    let _bot = site.start_with(&mut site.command_following(&sources)).await;
    site.archive_has_games(3).await;
    let ann = site.discord.member("Ann");

    let asked = ann.run("/account link name:Explorer").await;
    let text = asked.text();
    let line = text.split('`').find(|part| part.starts_with("# runeboard")).unwrap();
    ann.press(&asked, "Verify").await.says("has your line yet");
    servers[..2].iter().for_each(|server| server.append(RCFILE, line));
    let linked = ann.press(&asked, "Verify").await;
    linked.says("Linked Explorer on one and two").says("has games on three (1) too");
    ann.run("/account list").await.omits("three");

    servers[2].append(RCFILE, line);
    ann.press(&linked, "Verify").await.says("Linked Explorer on three").omits("too");
    ann.run("/account link name:Explorer").await.says("linked to Ann already");
}

#[tokio::test]
async fn a_game_is_followed_from_its_first_rune_to_the_feed_and_is_erased_with_its_player() {
    let server = GameServer::start().await;
    server.write(LOG, death("Explorer", 1));
    server.write(MILESTONES, milestone("Stranger", 1, 100));
    let (site, _bot) = follow(&server).await;
    site.archive_has_games(1).await;
    let (owner, ann) = (site.discord.member("Owner").manager(), site.discord.member("Ann"));
    owner.run(&format!("/setup feed_channel:{FEED} feed:notable")).await.says("one: 1 game");
    owner.run("/mod account player:Ann name:Explorer").await;
    polled(&server, MILESTONES).await;

    let rune = milestone("Explorer", upcoming(), 300).replace(
        "type=uniq:milestone=killed Ijyb",
        "urune=1:type=rune:milestone=found a silver rune of Zot",
    );
    server.append(MILESTONES, milestone("Explorer", upcoming(), 200) + &rune);
    site.discord.posted(FEED, "Ann found a silver rune of Zot").await;
    let pace = ann.run("/pace score:2m").await;
    pace.says("1 rune · turn 300").says("3 runes: by turn");
    assert_eq!(pace.files[0].name, "chart.png");

    server.append(LOG, death("Explorer", upcoming()).replace("sc=40", "sc=90"));
    site.discord.posted(FEED, "Beats their own 40").await.says("/morgue/Explorer/");
    ann.run("/pace").await.says("next milestone");

    let question = ann.run("/privacy forget").await;
    ann.press(&question, "Erase").await;
    let is_wiped = |posts: Vec<crate::standin::Message>| {
        (posts.len() == 2 && posts.iter().all(|post| !post.text().contains("Ann"))).then_some(())
    };
    site.discord.until("the feed to lose her name", |world| is_wiped(world.posts(FEED))).await;
}

#[tokio::test]
async fn no_game_is_lost_or_doubled_by_a_kill_or_by_a_new_archive() {
    let (server, mut logs) = (GameServer::start().await, Logs::new(1, 34, 1_500));
    server.write(LOG, (0..1_500).map(|_| logs.game_of("Explorer")).collect::<String>());
    let (site, mut bot) = follow(&server).await;
    site.archive_has_games(1_500).await;
    let owner = site.discord.member("Owner").manager();
    owner.run("/mod account player:Ann name:Explorer source:one").await;
    let runs = async || site.database.number("SELECT COUNT(*) FROM runs").await;
    eventually("the first games", async || runs().await > 0).await;
    owner.run("/mod void run:1 reason:bugged").await;
    bot.kill().await;

    // To an account, this is an archive that was deleted and loaded again.
    site.archive().execute("UPDATE head SET generation = generation + 1").await;
    let _bot = site.start_with(&mut site.command_following(&server.source("one", &["0.34"]))).await;
    server.append(LOG, death("Explorer", 1));
    let behind = "SELECT COUNT(*) FROM holdings WHERE last_game < 1501";
    eventually("every game", async || site.database.number(behind).await == 0).await;
    assert_eq!(runs().await, 1_501);
    owner.run("/run show run:1").await.says("This run is void");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn postgres_plans_for_the_runs_of_a_long_career_as_they_come_in() {
    let (server, mut logs) = (GameServer::start().await, Logs::new(1, 34, 1_200));
    server.write(LOG, (0..1_200).map(|_| logs.game_of("Veteran")).collect::<String>());
    let (site, _bot) = follow(&server).await;
    site.archive_has_games(1_200).await;
    site.database.execute("ALTER TABLE runs SET (autovacuum_enabled = off)").await;

    let owner = site.discord.member("Owner").manager();
    owner.run("/mod account player:Ann name:Veteran source:one").await.says("Linked");
    let stored = "SELECT COUNT(*) FROM runs";
    eventually("every run", async || site.database.number(stored).await == 1_200).await;

    let known = "SELECT CAST(reltuples AS BIGINT) FROM pg_class WHERE relname = 'runs'";
    assert!(site.database.number(known).await >= 1_000);
}
