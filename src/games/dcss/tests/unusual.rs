//! Files that are whole but unusual, and files of other games that look like ours.

use super::morgues::DEATH;
use super::*;

fn file(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/fixtures/files/{name}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

fn read(text: &str) -> LoggedGame {
    read_one_game(text.as_bytes()).unwrap()
}

fn each_game(text: &str, name: &str) -> Vec<Result<LoggedGame, String>> {
    let mut games = Vec::new();
    let reading = read_games(text.as_bytes(), name, |game| {
        games.push(game.map_err(|cause| cause.to_string()))
    });
    games.extend(reading.err().map(|cause| Err(cause.to_string())));
    games
}

#[test]
fn a_whole_morgue_is_read_however_it_is_laid_out() {
    let plain = file("no-notes.txt");
    let [version, summary, title, stats, rest] = plain.splitn(5, "\n\n").collect::<Vec<_>>()[..]
    else {
        panic!("{plain}")
    };
    let filler = "a - a potion\n".repeat(300);
    for morgue in [
        file("translated-stats.txt"),
        file("translated-stats.txt").replace("Turns:", "Turnos:").replace("Time:", "Tiempo:"),
        file("quoted-markdown.txt"),
        plain.lines().map(|line| format!("> > {line}\n")).collect(),
        [version, title, stats, rest, &filler, summary].join("\n\n"),
        [&filler, summary, version, title, stats, rest].join("\n\n"),
        [version, summary].join("\n\n"),
        plain.replace("The game lasted", "Ann's game lasted"),
        plain.clone(),
    ] {
        let game = read(&morgue);
        assert_eq!(
            (game.name.as_str(), game.outcome, game.runes, game.turns, game.seconds, game.score),
            ("Ann", Outcome::Won, 3, 70_000, 18_000, Some(1_650_500)),
            "{morgue}"
        );
        assert_eq!(
            (game.god.as_deref(), game.title.as_deref()),
            (Some("Okawaru"), Some("Conqueror"))
        );
    }
}

#[test]
fn a_summary_that_cannot_be_read_is_not_called_cut_off_or_in_progress() {
    let win = file("no-notes.txt");
    for (morgue, cause) in [
        (file("japanese.txt"), "`scores` file"),
        (win.replace("Began as a", "Empezó como"), "translated"),
        (win.replace("Began as a", "Empezó como").replace("(level", "(nivel"), "translated"),
        (win.replace("1650500 Ann", "Ann"), "score line is missing"),
    ] {
        let refusal = read_one_game(morgue.as_bytes()).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_fork_is_refused_by_name_from_every_kind_of_file() {
    let bcrawl = file("no-notes.txt").replace("0.34.1", "bcrawl-1.42.1");
    let unknown = file("no-notes.txt").replace("Stone Soup", "Gumbo");
    for (text, names) in [
        (file("fork-stoat.txt"), &["from Stoat Soup, a fork"][..]),
        (file("fork-chili.txt"), &["Chili, a fork"]),
        (file("fork-mixed.log"), &["from Stoat Soup, a fork", "Chili, a fork"]),
        (file("fork-bcrawl.log"), &["from bcrawl, a fork"]),
        (file("fork-bcrawl.log").replace("bcrawl-", ""), &["a fork of DCSS, “1.42.1”"]),
        (bcrawl, &["from bcrawl, a fork"]),
        (unknown, &["a fork of DCSS, “Dungeon Crawl Gumbo”"]),
    ] {
        let games = each_game(&text, "");
        assert_eq!(games.len(), names.len());
        for (game, name) in games.iter().zip(names) {
            assert!(game.as_ref().unwrap_err().contains(name), "{game:?}");
        }
    }
    for future in ["0.41.0", "0.41-a0-12-g614d7eed37", "1.0.0"] {
        assert_eq!(
            read(&file("no-notes.txt").replace("0.34.1", future)).check(),
            Check::Consistent
        );
    }
}

#[test]
fn a_logfiles_old_keys_damage_and_name_are_understood() {
    assert_eq!(read(&file("nrune-only.log")).runes, 4);
    assert!(
        each_game(&file("glued.log"), "")[0].as_ref().unwrap_err().contains("the line is damaged")
    );
    for (name, mode) in [
        ("logfile-descent", Mode::Descent),
        ("scores-Sprint.txt.gz", Mode::Sprint),
        ("logfile-seeded", Mode::Seeded),
        ("sprinter.log", Mode::Normal),
    ] {
        assert_eq!(each_game(&file("nrune-only.log"), name)[0].as_ref().unwrap().mode, mode);
    }
}

#[test]
fn a_renamed_species_or_background_is_on_the_boards_of_its_present_name() {
    let boards = |game: Result<LoggedGame, _>| {
        let run = game.unwrap().stats().unwrap();
        GAME.filters[..2]
            .iter()
            .filter_map(|filter| filter.value(&run))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let found: Vec<String> = each_game(&file("renamed.log"), "").into_iter().map(boards).collect();
    let (centaur, wizard) = ("Gale Centaur Fighter", "Minotaur Hedge Wizard");
    assert_eq!(found, [centaur, centaur, "Barachi Fighter", "Tengu Fighter", wizard, wizard]);
    assert_eq!(GAME.filters[1].field.read("Wz").unwrap().to_string(), "Hedge Wizard");
    // As an event that was made before the renaming has it stored.
    let wanted = |species| GAME.filters[0].takes(&typed(&GAME, species), "Kenku");
    assert_eq!(["species:Kenku", "species:Tengu", "species:Naga"].map(wanted), [true, true, false]);
}

#[test]
fn a_killer_is_named_as_in_a_logfile() {
    for (death, killer) in [
        ("Killed from afar by Sigmund (9 damage)\n... with a puff of flame", Some("Sigmund")),
        ("Killed by divine providence\n... invoked by an orc priest", Some("an orc priest")),
        ("Succumbed to an adder's poison", Some("an adder")),
        ("Slain by Bo's ghost (3 damage)", Some("Bo's ghost")),
        ("Killed by wild magic", None),
        ("Forgot to breathe", None),
    ] {
        assert_eq!(
            read(&DEATH.replacen("Slain by a quokka (3 damage)", death, 1)).killer.as_deref(),
            killer
        );
    }
}

#[test]
fn a_run_is_told_as_a_sentence() {
    let story = |run: &Stats| GAME.wording.story.unwrap()(run);
    let seeded = read(&DEATH.replace("Dungeon Crawl Stone Soup", "Seeded DCSS")).stats().unwrap();
    assert_eq!(
        story(&seeded),
        "Explorer the Skirmisher, a level 1 Kobold Berserker of Trog, died on D:1. Slain by a \
         quokka. It took 200 turns and 0:04, in version 0.28.0, with 5 kills and 13 gold. The \
         player chose the seed."
    );
    assert_eq!((GAME.label)(&seeded), "KoBe · XL 1 · D:1 · chosen seed");
    assert_eq!(
        story(&typed(&GAME, &format!("{WIN} species:OnFi gems:1 god:oka"))),
        "An Oni Fighter of Okawaru escaped with the Orb, 15 runes and 1 gem. It took 50,000 turns."
    );
}

#[test]
fn a_combination_stands_for_a_species_and_a_background() {
    let both = typed(&GAME, "species:Minotaur background:Fighter");
    for options in ["species:MiFi", "species:mifi background:Fi", "species:Minotaur_Fighter"] {
        assert_eq!(typed(&GAME, options), both);
    }
    let clash = GAME.read([("species", "MiFi"), ("background", "Be")]).unwrap_err();
    assert_eq!(clash.to_string(), "`species` “MiFi” and `background` “Be” disagree.");
    assert_eq!(typed(&GAME, "species:Naga").get(BACKGROUND), None);
}

#[test]
fn a_monster_with_a_name_is_not_always_a_unique() {
    let last_note = "   200 | D:1      | Slain";
    let kill = "   190 | WizLab   | Killed Ulzoth the Hellbinder";
    let notes = DEATH.replace(last_note, &format!("{kill}\n{last_note}"));
    assert_eq!(read(&notes).feats.find(feats::KILLED).count(), 0);
    let unique = notes.replace("Ulzoth the Hellbinder", "Sigmund");
    assert_eq!(read(&unique).feats.find(feats::KILLED).count(), 1);
}
