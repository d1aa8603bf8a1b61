use std::collections::BTreeMap;

use super::{Club, HOME, Text};
use crate::commands::{Outcome, Parameter, picker};

impl Club {
    /// The entries that are registered for this server alone.
    async fn picker(&self) -> BTreeMap<String, Vec<Parameter>> {
        let games = self.bot.community.store.games(HOME).await.unwrap();
        let mut entries = BTreeMap::new();
        for command in picker::of_server(&self.bot.commands, &games) {
            entries
                .extend(command.actions.iter().map(|it| (command.path(it), it.parameters.clone())));
        }
        entries
    }
}

/// Every name and choice in a picker.
fn words(picker: &BTreeMap<String, Vec<Parameter>>) -> Vec<&str> {
    let options = picker.values().flatten();
    let options = options.flat_map(|option| option.choices().into_iter().chain([&*option.name]));
    picker.keys().flat_map(|path| path.split(' ')).chain(options).collect()
}

#[tokio::test]
async fn nothing_of_another_game_is_left() {
    let club = Club::open().await;
    let own_words = [
        (
            "dcss",
            "dcss morgue lookup stats target pace account species background version runes min_runes template scope milestones feed feed_channel",
        ),
        ("rogue", "rogue preset levels difficulty"),
        ("dungeoneering", "dungeoneering prestige done"),
        ("dungeoneering-remaster", "dungeoneering-remaster floor_boost"),
    ];
    let everything = club.picker().await;
    for (chosen, _) in own_words {
        club.ok("Admin", &format!("/setup games:{chosen}")).await;
        let picker = club.picker().await;
        let words = words(&picker);
        for (game, own) in own_words {
            for word in own.split(' ') {
                assert_eq!(words.contains(&word), game == chosen, "{word} under {chosen}");
            }
        }
        for word in ["floor", "plan", "theme", "size", "party", "team"] {
            assert_eq!(words.contains(&word), chosen.starts_with("dung"), "{word} under {chosen}");
        }
    }
    club.ok("Admin", "/setup games:all").await.has("Games: all");
    assert_eq!(words(&club.picker().await), words(&everything));
}

#[tokio::test]
async fn a_server_that_chooses_nothing_keeps_everything() {
    let club = Club::open().await;
    let picker = club.picker().await;
    for command in club.bot.commands.iter().filter(|it| picker::depends_on_games(it)) {
        for action in &command.actions {
            assert_eq!(picker[&command.path(action)].len(), action.parameters.len());
        }
    }
}

#[tokio::test]
async fn the_only_game_goes_without_saying() {
    let club = Club::open().await;
    club.refused("Mod", "/event create name:Cup end:7d").await.has("game is missing");
    club.ok("Admin", "/setup games:Rogue N").await.has("Games: Rogue N");
    club.ok("Mod", "/event create name:Cup end:7d").await.has("Rogue N");
    assert_eq!(club.suggest("Mod", "/board post game:e", "game").await, ["rogue"]);
    club.ok("Ann", "/records").await.lacks("DCSS");

    club.ok("Admin", "/setup games:dungeoneering").await;
    club.ok("Ann", "/floor time:5:00 theme:occult").await;
    club.ok("Ann", "/leaderboard dungeoneering").await.has("Ann");
}

#[tokio::test]
async fn a_list_of_games_is_completed_and_checked() {
    let club = Club::open().await;
    assert_eq!(club.suggest("Admin", "/setup games:dcss,ro", "games").await, ["dcss, rogue"]);
    club.refused("Admin", "/setup games:dcss, chess").await.has("“chess” isn't a game here");
    club.refused("Admin", "/setup games:,").await.has("at least one");
    club.ok("Admin", "/setup games:dcss, rogue").await.has("Games: DCSS and Rogue N");
    club.delve().await;
    let club = club.restarted().await;
    club.ok("Admin", "/setup").await.has("Games: DCSS, Rogue N and Delve");
    club.ok("Mod", "/mod history").await.has("Games: DCSS and Rogue N");
}

#[tokio::test]
async fn an_own_game_is_a_subcommand_with_its_figures_as_options() {
    let club = Club::open().await;
    club.delve().await.has("/submit delve records");
    let submit = "/submit delve gold:1.2k gems:2 won:true time:6:53 class:\"a gold=9\" note:first";
    // 1,200 + 2 × 500 + 1,000.
    club.ok("Ann", submit).await.has("3,200");
    club.ok("Ann", "/run show run:1").await.has("a gold=9").has("first");
    club.ok("Ann", "/whatif delve gems:3").await.has("3,700");
    club.ok("Ann", "/leaderboard delve by:time").await.has("6:53");
    club.refused("Ann", "/submit delve gold:lots").await.has("gold");
    assert!(club.ask("Ann", "/submit delve").await.form.is_some());
    assert_eq!(club.suggest("Ann", "/leaderboard delve by:ge", "by").await[0], "gems");
    assert_eq!(club.suggest("Ann", "/whatif delve run:1", "run").await, ["1"]);

    club.ok("Mod", "/game delete name:delve").await;
    assert!(!club.picker().await.contains_key("submit delve"));
}

#[tokio::test]
async fn a_game_that_cannot_be_a_subcommand_stays_under_custom() {
    let club = Club::open().await;
    club.ok("Mod", "/game create name:Event").await.has("/leaderboard custom game:event");
    club.ok("Mod", "/game create name:Quiet figures:gold, private").await;
    club.ok("Mod", "/game create name:Tamil figures:கா").await.has("/submit custom game:tamil");
    let picker = club.picker().await;
    assert!(picker.contains_key("submit quiet") && !picker.contains_key("whatif quiet"));
    club.ok("Ann", "/submit custom game:tamil figures:5").await;
}

#[tokio::test]
async fn the_panel_sets_a_server_up_without_typing() {
    let club = Club::open().await;
    club.bot.community.welcome(HOME, Some(crate::model::Id::new(5))).await.unwrap();
    let welcome = club.posts().await.remove(0);
    assert_eq!(club.pick("Mod", &welcome, "Games: DCSS").await.outcome, Outcome::Refused);

    let panel = club.pick("Admin", &welcome, "Games: DCSS, Rogue N").await;
    let panel = club.pick("Admin", &panel, "Announce records in: #7").await;
    Text::of(&panel).has("Games: DCSS and Rogue N").has("Announcements: <#7>");
    let question = club.pick("Admin", &panel, "Post a live board in: #8").await;
    let panel = club.pick("Admin", &question, "Rogue N").await;
    Text::of(&panel).has("Rogue N · Top scores in <#8>");
    Text::of(&club.pick("Admin", &panel, "Announce records in:").await).has("Announcements: none");
    assert_eq!(club.ask("Admin", "/setup").await.menus.len(), 5);
}

#[tokio::test]
async fn help_names_only_what_works_here() {
    let club = Club::open().await;
    club.ok("Ann", "/help").await.has("/lookup").has("/submit dcss").lacks("/setup");
    club.ok("Admin", "/setup games:rogue").await;
    let help = club.ask("Admin", "/help").await;
    Text::of(&help).has("/submit rogue").has("/setup");
    for item in help.menus[0].items() {
        let page = Text::of(&club.pick("Admin", &help, &item.label).await);
        for other in ["DCSS", "dcss", "/floor", "/plan", "/lookup", "/mod account", "{"] {
            page.lacks(other);
        }
    }
    let outside = club.elsewhere(None).ok("Ann", "/help").await;
    outside.has("/score dcss").lacks("/submit").lacks("Get on the boards");
}

#[tokio::test]
async fn someone_outside_a_server_has_a_limit_of_their_own() {
    let outside = Club::open().await.elsewhere(None);
    let mut answered = 0;
    while outside.ask("Ann", "/help").await.outcome == Outcome::Done {
        answered += 1;
        assert!(answered < 1_000);
    }
    assert!(answered >= 60);
    outside.ok("Bo", "/help").await;
    outside.elsewhere(Some(HOME)).ok("Ann", "/help").await;
}
