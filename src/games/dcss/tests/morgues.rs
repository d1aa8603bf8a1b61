use proptest::prelude::*;

use super::*;
use crate::text::date;
use crate::time::Moment;

pub const DEATH: &str = include_str!("../../../../tests/fixtures/morgues/death.txt");
pub const LEFT: &str = include_str!("../../../../tests/fixtures/morgues/left.txt");
const IN_PROGRESS: &str = include_str!("../../../../tests/fixtures/morgues/in-progress.txt");

/// A made-up game in the layout of 0.11. Its score is that of 1,500,000 XP and 4,000 gold.
const OLD_WIN: &str = "\
 Dungeon Crawl Stone Soup version 0.11.2 (tiles) character file.

3983637 1234 the Eye of the Storm (level 27, 180/180 HPs)
             Began as a Deep Elf Air Elementalist on Sept 30, 2012.
             Was the Champion of Vehumet.
             Escaped with the Orb
             ... and 7 runes (of 5 types) on Oct 2, 2012!

             The game lasted 1day 00:56:00 (51134 turns).

1234 the Eye of the Storm (DEAE)             Turns: 51134, Time: 1, 00:56:01

HP 180/180       AC 20     Str  9      XL: 27
MP  50/50        EV 31     Int 35      God: Vehumet [******]
Gold 4000        SH  0     Dex 17      Spells: 12 memorised,  3 levels left

Res.Fire  : + . .   See Invis. : +     a - staff of air
";

/// A made-up game in the layout of 0.33, by a species that doesn't exist.
const NEW_DEATH: &str = "\
 Dungeon Crawl Stone Soup version 0.33.1 (webtiles) character file.

268000 Zoë the Grim the Executioner (level 22, -9/170 (180) HPs)
             Began as a Moon Elf Ice Elementalist on June 30, 2025.
             Was an Elder of Ru.
             Killed from afar by an orb of fire (61 damage)
             ... with a fireball
             ... on level 5 of the Realm of Zot (hall_of_Zot) on July 1, 2025.
             The game lasted 03:10:09 (70001 turns).

Zoë the Grim the Executioner (MEIE)               Turns: 70001, Time: 03:10:10

Health: -9/170 (180)  AC: 30    Str: 21    XL:     22   Next: 10%
Magic:  20/20         EV: 20    Int: 10    God:    Ru [*****.]
Gold:   3000          SH:  0    Dex: 18    Spells: 21/21 levels left

A: horns 2, retaliatory headbutt, unable to use evocables,
inexperienced 2
}: 2/15 runes: decaying, silver
a: Draw Out Power

Notes
Turn   | Place    | Note
-------+----------+-------------------------------------------
     0 | D:1      | Zoë the Grim the Moon Elf Ice Elementalist began the quest for the Orb.
 20000 | D:15     | Got a smoky gem with 120 turns to spare
 30000 | Lair:5   | Got an earthy gem with 1 turn to spare
 31000 | Lair:5   | Lost the earthy gem through the power of Zot.
 70001 | Zot:5    | Killed from afar by an orb of fire
";

fn read(text: &str) -> LoggedGame {
    read_one_game(text.as_bytes()).unwrap()
}

fn refused(bytes: impl AsRef<[u8]>) -> String {
    read_one_game(bytes.as_ref()).unwrap_err().to_string()
}

fn day(text: &str) -> Option<Moment> {
    Some(date::read(text, None).unwrap().moment)
}

fn above<'a>(text: &'a str, line: &str) -> &'a str {
    text.split_once(line).unwrap().0
}

const BEGAN: &str = "began@0,1,4,0,0,Trog,D:1 entered=D@0,1,4,0,0,Trog,D:1";

#[test]
fn a_real_death_is_read_whole() {
    let expected = LoggedGame {
        version: "0.28.0".into(),
        name: "Explorer".into(),
        species: "Kobold".into(),
        background: "Berserker".into(),
        level: 1,
        turns: 200,
        seconds: 4,
        gold: Some(13),
        outcome: Outcome::Died,
        score: Some(5),
        place: Some("D:1".into()),
        cause: Some("Slain by a quokka".into()),
        seed: Some("15658121707757175982".into()),
        god: Some("Trog".into()),
        title: Some("Skirmisher".into()),
        killer: Some("a quokka".into()),
        kills: Some(5),
        started: day("2026-12-25"),
        ended: day("2026-12-25"),
        progress: Some(88),
        sacrifices: Some(0),
        feats: crate::scoring::Feats::of(&Stats::default().with(FEATS, BEGAN.to_owned())),
        ..LoggedGame::default()
    };
    assert_eq!((read(DEATH), expected.check()), (expected.clone(), Check::Consistent));
    let options = "won:false runes:0 turns:200 score:5 level:1 species:Ko background:Be gold:13 \
                   version:0.28.0 time:4s place:D:1 cause:Slain_by_a_quokka god:Trog";
    assert_eq!(
        expected.stats().unwrap(),
        typed(&GAME, options)
            .with(figures::PROGRESS, 88)
            .with(figures::SACRIFICES, 0)
            .with(FEATS, BEGAN.to_owned())
            .with(TITLE, "Skirmisher".to_owned())
            .with(KILLER, "a quokka".to_owned())
            .with(IN_GAME_NAME, "Explorer".to_owned())
            .with(KILLS, 5)
    );
}

#[test]
fn an_edited_score_is_impossible() {
    for score in ["2", "9", "99999999"] {
        let edited = read(&DEATH.replace("5 Explorer", &format!("{score} Explorer")));
        assert!(matches!(edited.check(), Check::Impossible(_)), "{score}");
    }
}

#[test]
fn an_old_win_is_read() {
    let game = read(OLD_WIN);
    assert_eq!(
        [&game.name, &game.species, &game.background],
        ["1234", "Deep Elf", "Air Elementalist"]
    );
    assert_eq!(
        (game.outcome, game.runes, game.gold, game.seconds),
        (Outcome::Won, 5, Some(4_000), 89_760)
    );
    assert_eq!((game.started, game.ended), (day("2012-09-30"), day("2012-10-02")));
    assert_eq!((game.check(), game.place, game.cause), (Check::Consistent, None, None));
}

#[test]
fn a_deaths_runes_and_gems_are_found_below_its_summary() {
    let game = read(NEW_DEATH);
    assert_eq!(
        [&game.name, &game.species, &game.background],
        ["Zoë the Grim", "Moon Elf", "Ice Elementalist"]
    );
    assert_eq!(
        (game.runes, game.gems, game.sacrifices, game.ended),
        (2, 2, Some(2), day("2025-07-01"))
    );
    assert_eq!(game.cause.unwrap(), "Killed from afar by an orb of fire with a fireball");
    assert_eq!(read(&NEW_DEATH.replace("}:", "^R:")).runes, 2);
    assert_eq!(read(&NEW_DEATH.replace("inexperienced 2", "inexperienced")).sacrifices, Some(1));
    assert_eq!(
        read(&NEW_DEATH.replace("Moon Elf Ice", "Moon Elf Sun")).background,
        "Sun Elementalist"
    );
    assert_eq!(
        read(&NEW_DEATH.replace("Moon Elf Ice", "Red Draconian Hot Sun")).species,
        "Red Draconian"
    );
    assert_eq!(read(&NEW_DEATH.replace("Moon Elf Ice", "Zorb Ice")).species, "Zorb");
}

#[test]
fn places_are_named_as_in_a_logfile() {
    for (long, short) in [
        ("on level 5 of the Realm of Zot", "Zot:5"),
        ("on level 3 of the Lair of Beasts", "Lair:3"),
        ("on level 7 of Cocytus", "Coc:7"),
        ("in an ice cave", "IceCv"),
        ("in a sewer", "Sewer"),
        ("in Pandemonium", "Pan"),
    ] {
        let morgue = NEW_DEATH.replace("on level 5 of the Realm of Zot (hall_of_Zot)", long);
        assert_eq!(read(&morgue).place.unwrap(), short);
    }
}

#[test]
fn each_ending_is_told_apart() {
    let left = read(LEFT);
    assert_eq!(
        (left.name.as_str(), left.outcome, left.check()),
        ("Ann the Bold", Outcome::Left, Check::Consistent)
    );
    for ending in ["Quit the game", "Entered wizard mode"] {
        let quit =
            read(&DEATH.replacen("Slain by a quokka (3 damage)\n             ...", ending, 1));
        assert_eq!(
            (quit.outcome, quit.place.as_deref(), quit.cause),
            (Outcome::Quit, Some("D:1"), None)
        );
    }
    let gems =
        read(&OLD_WIN.replace("7 runes (of 5 types)", "15 runes\n... and 2 gems (both intact)"));
    assert_eq!((gems.runes, gems.gems), (15, 2));
}

#[test]
fn a_game_in_progress_is_explained_but_not_ranked() {
    let game = read(IN_PROGRESS);
    assert_eq!((game.level, game.turns, game.seconds, game.score), (2, 446, 111, None));
    assert_eq!((game.unranked_as(), game.check()), (Some("a game in progress"), Check::Unchecked));

    let unnoted = above(IN_PROGRESS, "Inventory:");
    for title in ["Bo the Skirmisher", "Bo La Petite Mort", "Bo, Who Hides the Stars", "Bo"] {
        let short = unnoted
            .replace("Explorer the Skirmisher (Kobold Berserker)", &format!("{title}(KoBe)"));
        let game = read(&short.replace("00:01:51", "1 , 06:37:47"));
        assert_eq!([game.name, game.species, game.background], ["Bo", "Kobold", "Berserker"]);
        assert_eq!(game.seconds, 110_267);
    }
    assert_eq!(read(&unnoted.replace("Explorer", "Stay in")).name, "Stay in");
    let new_species = IN_PROGRESS.replace("(Kobold Berserker)", "(ZoBe)").replace("Kobold", "Zorb");
    assert_eq!(read(&new_species).species, "Zorb");
}

#[test]
fn other_modes_are_named() {
    let normal = "Dungeon Crawl Stone Soup";
    for (from, to, unranked, checked) in [
        (normal, "Seeded DCSS", None, true),
        (normal, "Dungeon Descent DCSS", Some("a Descent game"), true),
        (normal, "Dungeon Sprint DCSS", Some("a Sprint game"), false),
        (normal, "Tutorial DCSS", Some("a tutorial"), false),
        (normal, "Zot Defence DCSS", Some("a Zot Defence game"), false),
        ("HPs)", "HPs) *WIZ*", Some("a wizard or explore mode game"), false),
        ("HPs)", "HPs) *EXPLORE*", Some("a wizard or explore mode game"), false),
        (
            "Reached XP level 1.",
            "Entered wizard mode.",
            Some("a wizard or explore mode game"),
            false,
        ),
    ] {
        let game = read(&DEATH.replace(from, to));
        assert_eq!(
            (game.unranked_as(), game.check() == Check::Consistent),
            (unranked, checked),
            "{to}"
        );
    }
    assert_eq!(read(&DEATH.replace(normal, "Seeded DCSS")).mode, Mode::Seeded);
}

#[test]
fn how_a_morgue_was_saved_changes_nothing() {
    let unindented: Vec<_> = NEW_DEATH.lines().map(str::trim).collect();
    for bytes in [
        format!("\u{feff}{}", NEW_DEATH.replace('\n', "\r\n")).into_bytes(),
        format!("\u{feff}{NEW_DEATH}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        encoding_rs::WINDOWS_1252.encode(NEW_DEATH).0.into_owned(),
        [NEW_DEATH.as_bytes(), b"\xff\xc3"].concat(),
        format!("My run:\n```text\n{}\n```", unindented.join("\n")).into_bytes(),
        format!("name=Zoë\n{NEW_DEATH}").into_bytes(),
        format!("```{NEW_DEATH}```").into_bytes(),
        format!("{NEW_DEATH}v=0.1:name=quoted in a message\n").into_bytes(),
    ] {
        assert_eq!(read_one_game(&bytes), Ok(read(NEW_DEATH)));
    }
}

#[test]
fn a_cut_off_morgue_is_refused_unless_its_top_tells_everything() {
    for line in ["Game seed", "The game lasted", "Health:", "Gold:", "   200 | D:1"] {
        assert!(refused(above(DEATH, line)).contains("cut off"), "{line}");
    }
    let without_notes = || LoggedGame { feats: Default::default(), ..read(DEATH) };
    for section in ["Inventory:", "Skills:"] {
        assert_eq!(read(above(DEATH, section)), LoggedGame { kills: None, ..without_notes() });
    }
    assert_eq!(read(above(DEATH, "Illustrated notes")), read(DEATH));
    assert_eq!(read(&DEATH.replace("Notes\n", "")), without_notes());

    // The runes and gems that its score needs went with the rest.
    let runes = DEATH.replace("5 Explorer", "13005 Explorer");
    assert!(refused(above(&runes, "@:")).contains("cut off"));
    let gems = DEATH.replace("0.28.0", "0.33.0").replace("5 Explorer", "23005 Explorer");
    assert!(
        refused(above(&gems.replace("\na: ", "\n}: 1/15 runes: silver\na: "), "Inventory:"))
            .contains("cut off")
    );
    for forged in
        [DEATH.replace("5 Explorer", "99 Explorer"), runes.replace("\na: ", "\n}: 0/15 runes\na: ")]
    {
        assert!(matches!(read(above(&forged, "Inventory:")).check(), Check::Impossible(_)));
    }
}

#[test]
fn what_is_no_morgue_is_told_what_to_send() {
    assert!(refused("Dear diary").contains("isn't a DCSS morgue"));
    assert!(refused(b"\x89PNG\r\n").contains("picture, not text. Send the whole `morgue-"));
    assert!(refused("0123456789\n".repeat(182_000)).contains("over 2 MB"));
    assert_eq!(
        read(&format!("{DEATH}{}", format!("{}\n", "x".repeat(9_999)).repeat(190))),
        read(DEATH)
    );
}

proptest! {
    #![proptest_config(text::seeded_cases(128))]

    #[test]
    fn a_damaged_morgue_never_panics(at in 0..NEW_DEATH.len(), lost in 0..40_usize, damage in "[0-9é()\n|:. -]{0,12}") {
        let mut bytes = NEW_DEATH.as_bytes().to_vec();
        bytes.splice(at..(at + lost).min(NEW_DEATH.len()), damage.bytes());
        if let Ok(game) = read_one_game(&bytes) {
            game.check();
        }
    }
}
