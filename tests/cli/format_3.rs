//! The same promise for the third release. Its pinned database is the second's, migrated, with
//! clans, prepared rounds and whatever else is new.

use crate::harness::Site;
use crate::pinned::pinned;

pub async fn is_whole(site: &Site) {
    site.verb(&["migrate"]).await.succeeds();
    for (line, facts) in [
        ("/leaderboard dcss", &["#1 Ada · 1,567,500", "#2 Fay · 5,000", "3 players"][..]),
        ("/leaderboard event name:Week", &["#1 Ada · 5 points", "#2 Bo · 4 points"]),
        // Both have a combination's record, a unique of 94 and a branch of 101. Gus has 80% of
        // Fay's score, and their uniques differ.
        ("/leaderboard event name:Open", &["#1 Fay · 20,205 points", "#2 Gus · 18,205 points"]),
        ("/leaderboard event name:Open clans:true", &["#1 Lair Rats · 20,312 points"]),
        ("/leaderboard season name:Spring", &["#1 Ada · 25 points", "#2 Bo · 18 points"]),
        ("/leaderboard dungeoneering-remaster", &["#1 Ada, Bo, ivy · 3:58"]),
        ("/leaderboard delve", &["#1 Cy · 3,200.5"]),
        ("/leaderboard rogue preset:Hard", &["#1 Bo · 129"]),
        ("/clan show name:Lair Rats", &["Fay and Gus"]),
        ("/event schedule name:Ahead", &["NaHW · Champion Okawaru", "Mind the hydras"]),
        ("/run show run:14", &["Gus · 2,023", "from a file", "Seed TEST123", "Saved run-14"]),
        ("/setup", &["Games: DCSS, Rogue N, Dungeoneering remaster", "Feed: notable"]),
        ("/mod queue", &["Run 5", "Cy and Di"]),
    ] {
        let shown = site.console(&[line]).await.succeeds();
        facts.iter().fold(shown, |shown, fact| shown.says(fact));
    }
}

#[tokio::test]
async fn every_kind_of_row_is_still_read() {
    let site = pinned(3).await;
    is_whole(&site).await;
    site.console(&["as Di", "/lookup query:."]).await.succeeds().says("Stranger's online games");
    site.verb(&["lookup", "* potionsused=3 s=name"]).await.succeeds().says("4 games");
    site.verb(&["lookup", "!lm * ac=7 s=noun"]).await.succeeds().says("Ijyb").says("Sigmund");
    site.verb(&["archive", "status"]).await.succeeds().says("8 games in all");
}

#[tokio::test]
async fn what_outlives_an_erasure_is_still_known() {
    let site = pinned(3).await;
    site.console(&["/mod account player:Ivo name:Ivo"]).await.succeeds();
    site.console(&["/profile player:Ivo"]).await.succeeds().says("withdrawn");
}
