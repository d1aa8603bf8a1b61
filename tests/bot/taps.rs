//! From a receipt onwards by taps alone, within Discord's rules for menus, forms and edits.

use crate::harness::Site;
use crate::rogue;

#[tokio::test]
async fn a_receipt_becomes_a_what_if_and_a_board_in_the_same_message() {
    let (site, _bot) = Site::running().await;
    let (ada, bo) = (site.discord.member("Ada"), site.discord.member("Bo"));
    let receipt = ada.run("/submit dcss won:true runes:3 turns:49999 xp:0 species:Mi").await;
    let what_if = ada.press(&receipt, "What if").await;
    assert_eq!((what_if.says("45,000 turns").id, what_if.files.len()), (receipt.id, 1));
    assert!(bo.press(&what_if, "More runes").await.says("3 → 4").private);

    let run = ada.press(&what_if, "Run 1").await;
    assert!(run.files.is_empty());
    let board = ada.press(&run, "Leaderboard").await;
    let species = ada.pick(&board, "Rankings and filters", &["Filter by species…"]).await;
    let narrowed = ada.pick(&species, "Choose the species", &["Minotaur"]).await;
    assert_eq!(narrowed.says("Top scores · Minotaur").says("🥇").id, receipt.id);
}

#[tokio::test]
async fn a_forms_answer_takes_the_receipts_place() {
    let (site, _bot) = Site::running().await;
    let ada = site.discord.member("Ada");
    let receipt = ada.run(&rogue(5)).await;
    let form = ada.press(&receipt, "What if").await;
    assert_eq!(ada.fill(&form, &receipt, "levels=7").await.says("**800**").id, receipt.id);
}
