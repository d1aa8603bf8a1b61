//! Dungeoneering's records, and the replies that lead with a time.

use super::{Club, Text};

#[tokio::test]
async fn a_record_is_per_theme_size_and_party_at_full_difficulty() {
    let club = Club::open().await;
    club.ok("Admin", "/setup announce_channel:5").await;
    club.floor("Ann Bo", "4:00").await;
    club.only_post().await.has("Ann and Bo").has("Occult · large · party of 2\n4:00\nThe first");
    for (options, record) in [
        ("theme:frozen mate1:Di", "Frozen · large · party of 2"),
        ("theme:occult size:small mate1:Di", "Occult · small · party of 2"),
        ("floor:36", "Occult · large · solo"),
    ] {
        let receipt = club.ok("Cy", &format!("/floor time:9:00 {options}")).await;
        receipt.has(&format!("Fastest · {record}: #1"));
        club.only_post().await.has(record);
    }
    club.ok("Cy", "/floor time:2:00 theme:occult mate1:Di designed_for:1")
        .await
        .has("party of 2, designed for 1")
        .has("Fastest at reduced difficulty")
        .lacks("🏆");
    assert_eq!(club.posts().await, []);
    let reduced = club.ok("Cy", "/leaderboard dungeoneering-remaster by:time-reduced").await;
    assert_eq!(reduced.rows(), ["#1 Cy, Di · 2:00"]);

    club.set_time("2027-01-02 12:00");
    club.floor("Cy Di", "4:30").await.has("#2").lacks("🏆");
    club.set_time("2027-02-02 12:00");
    club.floor("Cy Bo", "3:58").await.has("🏆 A new server record, taken from Ann!");
    club.only_post().await.has("Beats 4:00 by Ann and Bo.");
    assert_eq!(
        club.ok("Ann", "/records").await.0,
        "Dungeoneering remaster · Server records
Fastest · large · party of 2
Frozen · 9:00 · Cy, Di · Run 2
Occult · 3:58 · Cy, Bo · Run 7

Fastest · large · solo
Occult · 9:00 · Cy · Run 4

Fastest · small · party of 2
Occult · 9:00 · Cy, Di · Run 3
4 records"
    );
    let january = club.ok("Ann", "/records where:end=2027-01").await;
    january.has("Occult · 4:30 · Cy, Di · Run 6").has("1 record");
    let places = "/leaderboard dungeoneering-remaster by:appearances";
    let rows = ["#1 Cy · 5 places", "#2 Di · 3 places", "#3 Bo · 2 places", "#4 Ann · 1 place"];
    assert_eq!(club.ok("Ann", places).await.rows(), rows);
    let rows = ["#1 Cy · 1 place", "#1 Di · 1 place"];
    assert_eq!(club.ok("Ann", &format!("{places} where:end=2027-01")).await.rows(), rows);
    assert_eq!(club.ok("Ann", &format!("{places} size:small")).await.rows(), rows);
}

#[tokio::test]
async fn every_record_is_shown_within_the_length_of_a_card() {
    let club = Club::open().await;
    let mut sheet = "game,theme,size,time,p1,p2,p3,p4,p5\n".to_owned();
    for theme in crate::games::daemonheim::THEMES {
        for (size, party) in
            ["small", "medium", "large"].iter().flat_map(|it| (1..=5).map(move |n| (it, n)))
        {
            let names =
                Vec::from_iter((0..party).map(|position| format!("a_{position}_").repeat(8)));
            sheet += &format!("dungeoneering,{theme},{size},5:00,{}\n", names.join(","));
        }
    }
    club.ok("Mod", &format!("/mod import file:{}", club.file(sheet))).await.has("Imported 90 runs");
    let (mut page, mut records) = (club.ask("Ann", "/records").await, 0);
    loop {
        assert!(page.text().chars().count() <= 4_096);
        records += page.text().matches("5:00").count();
        if page.buttons.iter().all(|button| button.label != "Next") {
            break assert_eq!(records, 90);
        }
        page = club.press("Ann", &page, "Next").await;
    }
    let board = club.ask("Ann", "/leaderboard dungeoneering party:5").await;
    assert!(board.text().chars().count() <= 4_096);
}

#[tokio::test]
async fn what_cannot_be_real_waits_even_with_review_off() {
    let club = Club::open().await;
    club.ok("Admin", "/setup review:off").await;
    club.floor("Ann Bo", "0:01").await.has("Waiting for a moderator. A large floor in under 1:00");
    let greedy = "/submit dungeoneering floor:1 size:small total_xp:9,000,000";
    club.ok("Ann", greedy).await.has("Waiting for a moderator.").has("too much to be believed");
    assert_eq!(club.fastest().await, [""; 0]);
    club.ok("Mod", "/mod queue").await.has("Ann and Bo · 0:01");
    club.ok("Mod", "/mod approve run:1")
        .await
        .has("0:01\nFastest · Occult · large · party of 2: #1")
        .lacks("No run");
}

#[tokio::test]
async fn a_leaderboard_defaults_to_a_board_that_has_runs() {
    let club = Club::open().await;
    club.ok("Ann", "/floor time:1:30 floor:3 size:small rules:classic").await;
    club.ok("Bo", "/leaderboard dungeoneering").await.has("Fastest · small").has("#1 Ann · 1:30");
    club.ok("Bo", "/leaderboard dungeoneering by:score").await.has("No runs yet");
    club.ok("Bo", "/leaderboard dungeoneering size:large").await.has("No runs");
    club.floor("Bo", "9:00").await;
    club.ok("Bo", "/leaderboard dungeoneering").await.has("Fastest · large");
    club.ok("Mod", "/board post game:dungeoneering").await.has("Fastest · large");

    club.ok("Admin", "/preset save name:Deep levels:200").await;
    club.ok("Ann", &format!("/submit rogue {} preset:Deep", super::rogue(1))).await;
    club.ok("Bo", "/leaderboard rogue").await.has("Top scores · Deep").has("#1 Ann · 300");
    club.rogue("Bo", 1).await;
    club.ok("Bo", "/leaderboard rogue").await.lacks("Deep");
}

#[tokio::test]
async fn a_timed_floor_leads_with_its_time_everywhere() {
    let club = Club::open().await;
    let floor = "dungeoneering floor:40 size:large";
    club.ok("Ann", &format!("/submit {floor} time:6:53")).await.has("Ann · 6:53").lacks("XP");
    club.ok("Ann", &format!("/score {floor} time:6:53")).await.has("solo\n6:53\nEstimate: about");
    club.ok("Ann", "/score dungeoneering theme:warped size:large time:6:53")
        .await
        .has("6:53")
        .lacks("0 XP");
    club.ok("Ann", "/run show run:1").await.has("6:53").lacks("XP");
    let profile = club.ask("Ann", "/profile").await;
    assert_eq!(profile.file, None, "one run shows no progress");
    Text::of(&profile).has("Run 1 · Dungeoneering · 6:53").lacks("XP");

    club.ok("Ann", &format!("/submit {floor} time:6:40")).await;
    let chart = club.ask("Ann", "/profile").await.file.unwrap().description.unwrap();
    Text(chart).has("Occult · large · solo times").has("the best being 6:40");
    club.ok("Ann", "/compare run:1").await.has("Run 1 is slower by 0:13.").lacks("XP");
    club.ok("Bo", &format!("/submit {floor} time:6:00 total_xp:90k party:2"))
        .await
        .has("90,000 XP in 6:00");
    club.ok("Ann", "/compare run:3 with:1")
        .await
        .has("faster by 0:53")
        .has("They rank apart")
        .lacks("ahead");
    club.ok("Cy", &format!("/submit {floor} time:7:00 total_xp:95k party:2")).await;
    club.ok("Cy", "/compare run:3").await.has("faster by 1:00").has("behind by 5,000 XP");
    club.ok("Ann", "/whatif dungeoneering time:6:30")
        .await
        .has("Now: 6:40")
        .has("Then: 6:30 (0:10 faster)\nFastest · Occult · large · solo: #1 with 6:30");
}

#[tokio::test]
async fn a_profile_goes_by_date_and_a_receipt_names_the_best_that_stays() {
    let club = Club::open().await;
    let sheet = "player,levels,items,enemies,minutes,difficulty,date
        Ann,1,0,0,0,1,2026-03-01\nAnn,2,0,0,0,1,\nAnn,3,0,0,0,1,2026-11-01\nAnn,4,0,0,0,1,2026-01-01";
    club.ok("Mod", &format!("/mod import file:{}", club.file(sheet))).await;
    club.ok("Mod", "/mod link name:Ann player:Ann").await;
    let profile =
        Text::of(&club.press("Ann", &club.ask("Ann", "/profile").await, "All runs").await);
    let runs = profile.0.lines().filter_map(|line| line.strip_prefix("Run ")?.split(' ').next());
    assert_eq!(Vec::from_iter(runs), ["3", "1", "4", "2"]);

    club.ok("Bo", "/submit dcss won:true runes:3 turns:49,999 score:1,430,000 time:5h").await;
    club.ok("Bo", "/submit dcss won:true runes:3 turns:99,999 score:867,500 time:4h").await.has(
        "99,999 turns · 4:00:00

Top scores: Run 5 stays #1
with 1,430,000
Fewest turns: Run 5 stays #1
with 49,999 turns
Fastest: #1 · personal best",
    );
}

#[test]
fn the_picker_tells_the_two_sets_of_rules_apart() {
    let label = crate::commands::choice_label;
    assert_eq!(label("dungeoneering"), "dungeoneering (the rules before May 2026)");
    assert_eq!(label("dcss"), "dcss");
    for command in [crate::commands::submit::command(), crate::commands::leaderboard::command()] {
        let classic = command.actions.iter().find(|action| action.name == "dungeoneering");
        assert!(classic.unwrap().help.contains("before May 2026"));
    }
}

#[tokio::test]
async fn an_unlikely_record_waits_and_a_correction_takes_its_reason_away() {
    let club = Club::open().await;
    club.ok("Admin", "/setup review:flagged").await;
    club.floor("Ann Bo", "4:48").await;
    club.floor("Cy Di", "1:05").await.has("Waiting for a moderator").has("unusually fast");
    club.floor("Ed Flo", "0:45").await.has("too fast to be believed");
    club.ok("Mod", "/mod edit run:3 change:time=4:45 reason:typo").await;
    club.ok("Mod", "/mod queue").await.has("corrected while it waited").lacks("believed");
}

#[tokio::test]
async fn a_record_of_xp_is_its_senders_alone() {
    let club = Club::open().await;
    club.ok("Cy", "/floor time:4:00 theme:warped mate1:Di").await;
    club.ok("Admin", "/setup announce_channel:5").await;
    let xp = "size:large theme:warped party:2 base_xp:20k time:5:00";
    club.ok("Ann", &format!("/submit dungeoneering-remaster {xp}")).await;
    club.ok("Bo", "/floor time:5:00 theme:warped mate1:Ann").await.has("Added to it: Bo");
    club.only_post().await.has("Server record for Ann").has("Most XP").lacks("Bo");
}

#[tokio::test]
async fn a_floor_says_when_it_has_followed_the_server_into_the_classic_rules() {
    let club = Club::open().await;
    club.ok("Ann", "/floor time:4:00 theme:occult rules:classic").await.lacks("last floor");
    club.floor("Bo", "4:10").await.has("classic rules, as this server's last floor was");
}

#[tokio::test]
async fn records_can_be_a_live_board_of_all_time_or_of_the_present_month() {
    let club = Club::open().await;
    let post = "/board post game:dungeoneering-remaster";
    club.refused("Mod", &format!("{post} this_month:true")).await.has("records:true");
    club.refused("Mod", &format!("{post} records:true by:time")).await.has("doesn't go with");
    club.ok("Mod", &format!("{post} records:true")).await.has("Server records");
    club.ok("Mod", &format!("{post} records:true this_month:true")).await.has("This month's");
    club.posts().await;
    let shown = async || Vec::from_iter(club.posts().await.iter().map(super::Text::of));
    club.floor("Ann Bo", "4:00").await;
    let [ever, month] = &shown().await[..] else { panic!("both boards change") };
    ever.has("Occult · 4:00 · Ann, Bo").has("Updates by itself");
    month.has("Occult · 4:00 · Ann, Bo");

    club.set_time("2027-01-01 00:10");
    club.ok("Zed", "/records this_month:true").await.has("No run holds");
    club.floor("Cy Di", "5:00").await;
    let [ever, month] = &shown().await[..] else { panic!("both boards are redone") };
    ever.has("4:00 · Ann, Bo");
    month.has("5:00 · Cy, Di").lacks("Ann");
}

#[tokio::test]
async fn a_board_with_where_is_of_the_size_that_meets_it() {
    let club = Club::open().await;
    club.ok("Ann", "/floor time:6:10 theme:occult size:large mate1:Bo").await;
    club.ok("Ann", "/floor time:2:10 theme:frozen size:small mate1:Cy").await;
    club.ok("Bo", "/leaderboard dungeoneering-remaster where:theme=frozen").await.has("2:10");
}
