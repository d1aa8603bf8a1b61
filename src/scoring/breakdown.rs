//! A score as lines that add up to it.

use std::borrow::Cow;

use rust_decimal::Decimal;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Line {
    /// The same in every run of a game, so that two runs can be compared by term.
    pub term: Cow<'static, str>,
    pub detail: String,
    pub points: Decimal,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Breakdown {
    pub lines: Vec<Line>,
}

impl Breakdown {
    pub fn add(
        &mut self,
        term: impl Into<Cow<'static, str>>,
        detail: impl ToString,
        points: impl Into<Decimal>,
    ) {
        self.lines.push(Line {
            term: term.into(),
            detail: detail.to_string(),
            points: points.into(),
        });
    }

    /// Adds the line that brings the total to `total`, if one is needed: a cap or a multiplier.
    pub fn adjust_to(&mut self, term: &'static str, detail: impl ToString, total: i64) {
        let change = Decimal::from(total) - self.total();
        if !change.is_zero() {
            self.add(term, detail, change);
        }
    }

    pub fn total(&self) -> Decimal {
        self.lines.iter().map(|line| line.points).sum()
    }

    /// How far ahead of `other` this is in each term that differs, the largest gap first.
    pub fn gaps<'a>(&'a self, other: &'a Self) -> Vec<(&'a str, Decimal)> {
        let ours = self.lines.iter().map(|line| (&*line.term, line.points));
        let theirs = other.lines.iter().map(|line| (&*line.term, -line.points));
        let mut gaps: Vec<(&str, Decimal)> = Vec::new();
        for (term, points) in ours.chain(theirs) {
            match gaps.iter_mut().find(|(known, _)| *known == term) {
                Some((_, gap)) => *gap += points,
                None => gaps.push((term, points)),
            }
        }
        gaps.retain(|(_, gap)| !gap.is_zero());
        gaps.sort_by_key(|(_, gap)| -gap.abs());
        gaps
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gaps_are_by_term_and_largest_first() {
        let (mut ours, mut theirs) = (Breakdown::default(), Breakdown::default());
        ours.add("Same", "", 5);
        ours.add("Both", "", 10);
        ours.adjust_to("Unneeded", "", 15);
        theirs.add("Same", "", 5);
        theirs.add("Both", "", 7);
        theirs.adjust_to("Theirs", "", 20);
        assert_eq!(ours.lines.len(), 2);
        assert_eq!(ours.gaps(&theirs), [("Theirs", (-8).into()), ("Both", 3.into())]);
    }
}
