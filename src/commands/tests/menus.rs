use super::{Club, Text};
use crate::commands::{ButtonId, Item, Menu, Reply, Visibility};

#[tokio::test]
async fn a_choice_changes_the_askers_reply_and_answers_anyone_else_privately() {
    let club = Club::open().await;
    club.rogue("Ann", 1).await;
    let board = ButtonId::parse("board|1|rogue|score|").unwrap();
    let menu = Menu::one("Board", [Item::new("Top scores", board)]);
    let reply = club.ask("Ann", "/events").await.menu(menu.clone());
    let post = Reply::default().menu(menu);
    for (who, message, visibility) in [
        ("Ann", &reply, Visibility::Replace),
        ("Bo", &reply, Visibility::Private),
        ("Ann", &post, Visibility::Private),
    ] {
        let answer = club.pick(who, message, "Top scores").await;
        Text::of(&answer).has("Ann");
        assert_eq!(answer.visibility, visibility);
    }
}
