//! A sheet of members and their online accounts.

use std::io::{self, Write};

use super::spelling;
use crate::error::{Refusal, Result, refuse};
use crate::model::{AccountLink, UserId};
use crate::text::lines::{Lines, is_blank};
use crate::text::{keyword, number, tidy};

pub const MAX_ROWS: usize = 2_000;
const HEADINGS: [&str; 5] = ["player_id", "name", "source", "player", "how"];
const EXAMPLE: &str =
    "Each row needs a Discord user id and an account's name, and may have a source.";

pub struct AccountRow {
    pub user: UserId,
    pub name: String,
    pub source: Option<String>,
    /// The member's own name.
    pub member: Option<String>,
}

/// Where each of a row's parts is.
struct Layout {
    user: usize,
    name: usize,
    source: Option<usize>,
    member: Option<usize>,
}

impl Layout {
    fn of_header(cells: &[String]) -> Option<Self> {
        let find = |names: &[&str]| {
            names.iter().find_map(|name| cells.iter().position(|cell| keyword(cell) == *name))
        };
        let user = find(&["playerid", "discordid", "discorduserid", "userid", "memberid", "id"])?;
        let name = find(&["account", "accountname", "name", "username", "player"])?;
        let member = find(&["player", "member", "discordname"]).filter(|&member| member != name);
        Some(Self { user, name, source: find(&["source", "server", "src"]), member })
    }

    /// With no header, the id and the name come in either order, and then the source.
    fn of_row(cells: &[String]) -> Option<Self> {
        let is_id = |cell: &String| cell.trim_matches(['\'', ' ']).parse::<f64>().is_ok();
        let user = cells.iter().take(2).position(is_id)?;
        Some(Self { user, name: 1 - user, source: Some(2), member: None })
    }

    fn read(&self, cells: &[String]) -> Result<AccountRow, Refusal> {
        let text = |at: usize| cells.get(at).and_then(|cell| spelling::content(cell)).map(tidy);
        let (Some(id), Some(name)) = (text(self.user), text(self.name)) else {
            return refuse("It needs both a Discord user id and an account's name.");
        };
        let user = spelling::read_id(&id, cells[self.user].trim().starts_with('\''))?;
        let (source, member) = (self.source.and_then(text), self.member.and_then(text));
        Ok(AccountRow { user, name, source, member })
    }
}

/// Each row with its line. Cells are parted by commas, semicolons or tabs.
pub fn read(file: &[u8]) -> Result<Vec<(u64, Result<AccountRow, Refusal>)>> {
    let (mut rows, mut known) = (Vec::new(), None);
    for (number, line) in (1..).zip(Lines::open(file)?) {
        let line = line?;
        if is_blank(&line.replace([',', ';'], "")) {
            continue;
        }
        let (delimiter, layout) = match &known {
            Some(known) => known,
            None => {
                let delimiter = [b'\t', b';'].into_iter().find(|&it| line.contains(char::from(it)));
                let delimiter = delimiter.unwrap_or(b',');
                let first = cells(&line, delimiter);
                if let Some(layout) = Layout::of_header(&first) {
                    known = Some((delimiter, layout));
                    continue;
                }
                let Some(layout) = Layout::of_row(&first) else {
                    return refuse(format!(
                        "Line {number} has neither an id nor the headings `player_id` and `name`. {EXAMPLE}"
                    ));
                };
                &*known.insert((delimiter, layout))
            }
        };
        if rows.len() == MAX_ROWS {
            let most = number::show(MAX_ROWS as i64);
            return refuse(format!("A sheet of accounts can have {most} rows. Split it."));
        }
        rows.push((number, layout.read(&cells(&line, *delimiter))));
    }
    if rows.is_empty() {
        return refuse(format!("That sheet has no rows. {EXAMPLE}"));
    }
    Ok(rows)
}

fn cells(line: &str, delimiter: u8) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new();
    let mut reader = reader.has_headers(false).delimiter(delimiter).from_reader(line.as_bytes());
    let record = reader.records().next().and_then(Result::ok).unwrap_or_default();
    record.iter().map(str::to_owned).collect()
}

/// [`read`] takes this back.
pub fn write(links: &[AccountLink], sink: impl Write) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(sink);
    csv.write_record(HEADINGS)?;
    for AccountLink { player, accounts, vouched, .. } in links {
        csv.write_record([
            player.id.user().map(spelling::spell_id).unwrap_or_default(),
            spelling::guard(&accounts.name),
            accounts.source.clone().unwrap_or_default(),
            spelling::guard(&player.name),
            (if *vouched { "vouched" } else { "proved" }).to_owned(),
        ])?;
    }
    csv.flush()
}
