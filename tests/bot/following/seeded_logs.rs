//! The files in which a server logs the games whose seed was chosen.

use super::{LOG, follow, polled, status};
use crate::gameserver::{GameServer, death, milestone};
use crate::harness::eventually;

const SEEDED: &str = "/0.34/logfile-seeded";
const SEEDED_MILESTONES: &str = "/0.34/milestones-seeded";

#[tokio::test]
async fn their_games_and_milestones_have_a_chosen_seed() {
    let server = GameServer::start().await;
    server.write(LOG, death("Ann", 1));
    server.write(SEEDED, death("Ann", 2) + &death("Ann", 3));
    let (site, _bot) = follow(&server).await;
    site.archive_has_games(3).await;
    site.archive_has(2, "SELECT COUNT(*) FROM games WHERE chose_seed = 1").await;
    site.discord.member("Owner").manager().run("/mod account player:Ann name:Ann").await;

    // The first such game of a release makes the file.
    eventually("a look", async || !server.requests(SEEDED_MILESTONES).is_empty()).await;
    server.write(SEEDED_MILESTONES, milestone("Ann", 4, 10));
    let seeded = "SELECT COUNT(*) FROM steps WHERE answers LIKE '%chosen_seed%'";
    eventually("the step", async || site.database.number(seeded).await == 1).await;
}

#[tokio::test]
async fn a_server_without_them_is_seldom_asked_and_shows_no_trouble() {
    let server = GameServer::start().await;
    server.write(LOG, death("Ann", 1));
    server.write("/0.34/milestones", "");
    let (site, _bot) = follow(&server).await;
    polled(&server, LOG).await;
    polled(&server, LOG).await;
    assert_eq!([SEEDED, SEEDED_MILESTONES].map(|path| server.requests(path).len()), [1, 1]);
    let status = status(&site).await;
    assert!(!status.contains("seeded") && !status.contains("404"), "{status}");
}
