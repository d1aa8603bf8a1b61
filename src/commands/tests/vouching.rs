//! Listing who is linked, and vouching for a sheet of accounts.

use super::online::death;
use super::{Club, Text};
use crate::cli::line::player;

#[tokio::test]
async fn a_sheet_is_previewed_and_then_links_every_row_that_can_be() {
    let club = Club::with_ann_online().await;
    club.logged("cdi", death("Delver", "2026-11-02 10:10", 70)).await;
    let [ann, bo, cy, moderator] = ["Ann", "Bo", "Cy", "Mod"].map(|name| player(name).id);
    let sheet = club.file(format!(
        "Discord ID;Account;Server;Member\n{ann};explorer;cao\n{bo};delver;;Bo\n{cy};Delver;cdi\n\
         {cy};Explorer\n{cy};Nobody;cao;**Cy**\n\n4.0E+17;Lost\n{cy};Cy;xyz\n{moderator};Me\n{cy}\n"
    ));
    let line = format!("/mod accounts file:{sheet}");
    club.refused("Bo", &line).await;
    let preview = club.ask("Mod", &line).await;
    Text::of(&preview)
        .has("Link 2 accounts?")
        .has("Bo: Delver on every source · 1 game")
        .has("**Cy**: Nobody on cao")
        .has("check the spelling: Nobody.")
        .has("Linked already: 1 row")
        .has("Line 4: Delver on cdi is on line 3 too")
        .has("Line 5: Explorer on cao is linked to Ann")
        .has("Line 8: “4.0E+17” has lost digits")
        .has("Line 9: source: this bot has no games from")
        .has("Line 10: To vouch for yourself")
        .has("Line 11: It needs both");
    club.ok("Mod", "/mod accounts").await.has("1 member linked");
    Text::of(&club.press("Mod2", &preview, "Link them").await).has("no longer kept");
    Text::of(&club.press("Mod", &preview, "Link them").await).has("Linked 2 accounts");
    club.settle().await;
    assert_eq!(club.top_scores().await, ["#1 Bo · 70", "#2 Ann · 40"]);

    let list = club.ask("Mod", "/mod accounts").await;
    Text::of(&list).has("3 members linked").has("Ann: Explorer on cao");
    let again = club.file(list.file.unwrap().bytes);
    let again = club.ok("Mod", &format!("/mod accounts file:{again}")).await;
    again.has("links nobody").has("Linked already: 3 rows").lacks("Left out");
}

#[tokio::test]
async fn a_sheet_needs_no_header_and_has_limits() {
    let club = Club::with_ann_online().await;
    let ask = async |sheet: String| {
        Text::of(&club.ask("Mod", &format!("/mod accounts file:{}", club.file(sheet))).await)
    };
    ask("Delver\t400000000000000004\n".into()).await.has("Link 1 account?");
    ask("who,what\nAnn,Explorer\n".into()).await.has("Line 1 has neither an id nor the headings");
    ask("player_id,name\n".into()).await.has("no rows");
    ask("1,a\n".repeat(2_001)).await.has("can have 2,000 rows");
}
