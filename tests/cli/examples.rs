//! The console examples in the README and the docs work as written.
//!
//! In a `console` block, `$ runeboard console …` and `> /command` are run, in one new database
//! for each page. The lines below each must appear in its output, in order; `…` stands for anything.
//! A command must succeed, unless its line ends with `# refused`.

use std::fs;
use std::path::Path;

use crate::harness::Site;
use crate::shell::Ran;

struct Example<'a> {
    line: &'a str,
    is_refused: bool,
    expected: Vec<&'a str>,
}

fn examples(page: &str) -> Vec<Example<'_>> {
    let mut examples: Vec<Example> = Vec::new();
    for block in page.split("```console").skip(1) {
        let lines = block.lines().map(str::trim).take_while(|line| *line != "```");
        for line in lines.filter(|line| !line.is_empty()) {
            if line.starts_with("$ ") || line.starts_with("> ") {
                let refused = line.strip_suffix("# refused").map(str::trim_end);
                let (line, is_refused) = (refused.unwrap_or(line), refused.is_some());
                examples.push(Example { line, is_refused, expected: Vec::new() });
            } else {
                examples.last_mut().expect("output follows a command").expected.push(line);
            }
        }
    }
    examples
}

/// Splits at spaces outside quotes, as a shell would.
fn words(line: &str) -> Vec<String> {
    let (mut words, mut quote) = (vec![String::new()], None);
    for c in line.chars() {
        match c {
            '"' | '\'' if quote.is_none() => quote = Some(c),
            _ if quote == Some(c) => quote = None,
            ' ' if quote.is_none() => words.push(String::new()),
            _ => words.last_mut().unwrap().push(c),
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

/// Returns how many examples there were.
async fn check(path: &Path) -> usize {
    let (page, site) = (fs::read_to_string(path).unwrap(), Site::new().await);
    // Examples may name the fixtures as they lie in a checkout.
    let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/");
    let (examples, mut player) = (examples(&page), "Guest");
    for Example { line, is_refused, expected } in &examples {
        let arguments = match line.strip_prefix("> ") {
            Some(typed) => {
                player = typed.strip_prefix("as ").unwrap_or(player);
                ["console", "--as", player, typed].map(String::from).to_vec()
            }
            None => {
                let programs = ["$ runeboard ", "$ cargo run --release -- ", "$ cargo run -- "];
                words(programs.iter().find_map(|program| line.strip_prefix(program)).expect(line))
            }
        };
        let arguments = arguments.iter().map(|word| word.replace("tests/fixtures/", fixtures));
        let ran = Ran::of(site.command().args(arguments), "").await;
        let context = format!("{}: {line}\n{}{}", path.display(), ran.out, ran.err);
        assert_eq!(ran.code, Some(i32::from(*is_refused)), "{context}");
        let mut rest = ran.out.as_str();
        for part in expected.iter().flat_map(|line| line.split('…')).map(str::trim) {
            let found = rest.split_once(part);
            rest = found.unwrap_or_else(|| panic!("{part:?} is not shown by {context}")).1;
        }
    }
    examples.len()
}

#[tokio::test]
async fn every_page_is_true() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folders = [root.to_owned(), root.join("docs")];
    let files = folders.iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    let mut checked = 0;
    for page in files.map(|file| file.unwrap().path()) {
        if page.extension().is_some_and(|extension| extension == "md") {
            checked += check(&page).await;
        }
    }
    assert!(checked > 0, "no page has an example");
}
