//! The columns that name a run's teammates: one for each, or one that lists them.

use csv::StringRecord;

use super::spelling;
use crate::error::Refusal;
use crate::model::Player;
use crate::text;

/// Each is followed by a number: `Player 2`, `mate1`.
const NUMBERED: [&str; 8] = ["player", "mate", "teammate", "member", "name", "rsn", "ign", "p"];
const LISTS: [&str; 3] = ["mates", "teammates", "guests"];
/// These may also hold a team's own name, or its size.
const PERHAPS_LISTS: [&str; 4] = ["team", "players", "members", "names"];

#[derive(Debug, Clone)]
pub struct TeamMember {
    pub name: usize,
    /// The column of the member's Discord id.
    pub id: Option<usize>,
    pub is_list: bool,
    /// It can stand for `player`, which a column of that player's mates can't.
    pub can_lead: bool,
}

impl TeamMember {
    /// In the order of their numbers. `keywords` are the headings, and `rows` the first under them.
    pub fn find(keywords: &[String], rows: &[StringRecord]) -> Vec<Self> {
        let position = |(name, keyword): (usize, &String)| {
            let stem = keyword.trim_end_matches(|c: char| c.is_ascii_digit());
            let is_numbered = stem != keyword && NUMBERED.contains(&stem);
            let mut cells = rows.iter().filter_map(|row| row.get(name));
            let is_list = LISTS.contains(&keyword.as_str())
                || (PERHAPS_LISTS.contains(&keyword.as_str())
                    && (rows.is_empty() || cells.any(|cell| text::names(cell).count() > 1)));
            let id = keywords.iter().position(|other| other.strip_suffix("id") == Some(keyword));
            let can_lead = !stem.contains("mate") && stem != "guests";
            (is_numbered || is_list).then_some(Self { name, id, is_list, can_lead })
        };
        let mut members: Vec<Self> = keywords.iter().enumerate().filter_map(position).collect();
        let number = |position: &Self| {
            keywords[position.name].trim_start_matches(char::is_alphabetic).parse::<u8>().ok()
        };
        members.sort_by_key(number);
        members
    }

    pub fn players(&self, record: &StringRecord) -> Result<Vec<Player>, Refusal> {
        let Some(cell) = record.get(self.name).and_then(spelling::content) else {
            return Ok(Vec::new());
        };
        if self.is_list {
            return Ok(text::names(cell).map(Player::imported).collect());
        }
        let raw_id = self.id.and_then(|index| record.get(index)).unwrap_or_default();
        Ok(vec![match spelling::content(raw_id) {
            Some(id) => {
                Player::member(spelling::read_id(id, raw_id.trim_start().starts_with('\''))?, cell)
            }
            None => Player::imported(cell),
        }])
    }
}
