//! The buttons under a run.

use crate::commands::kit::{BoardRef, Button, ButtonId, RunView, Style, button};
use crate::commands::views::boards::board::board_id;
use crate::community::Leaderboard;
use crate::model::{Run, Status};
use crate::scoring::{Assessment, Check};

pub fn to_view(label: impl Into<String>, run: &Run, view: RunView) -> Button {
    button(label, Style::Plain, &ButtonId::Run { run: run.number, view })
}

pub fn to_run(run: &Run) -> Button {
    to_view(format!("Run {}", run.number), run, RunView::Summary)
}

/// What can be done next. Whoever is looking, a moderator may see a waiting run in the channel.
pub fn of_run(run: &Run, for_a_moderator: bool) -> Vec<Button> {
    let (number, result) = (run.number, run.assess().ok());
    let mut buttons = Vec::new();
    if run.status == Status::Pending {
        buttons.push(button("Approve", Style::Accept, &ButtonId::Approve(number)));
        buttons.push(button("Reject", Style::Danger, &ButtonId::Reject(number)));
    }
    if let Some(result) = result.as_ref().filter(|_| run.is_ranked()) {
        buttons.push(to_view("What if", run, RunView::WhatIf));
        buttons.extend(to_board(run, result));
    }
    if result.is_some_and(has_a_breakdown) {
        buttons.push(to_view("Breakdown", run, RunView::Breakdown));
    }
    match run.status {
        _ if !for_a_moderator => {}
        Status::Pending => {}
        Status::Approved | Status::Unlinked => {
            buttons.push(button("Void", Style::Danger, &ButtonId::Void(number)));
        }
        Status::Rejected | Status::Void | Status::Withdrawn => {
            buttons.push(button("Restore", Style::Accept, &ButtonId::Restore(number)));
        }
    }
    buttons
}

/// A total that is its own only line has nothing more to tell.
fn has_a_breakdown(result: Assessment) -> bool {
    let Assessment { breakdown, check, notes, .. } = result.measured();
    breakdown.lines.len() > 1 || check != Check::Unchecked || !notes.is_empty()
}

/// The first board that takes the run, at the presser's own page.
fn to_board(run: &Run, result: &Assessment) -> Option<Button> {
    let (board, _) = Leaderboard::taking(run, result).into_iter().next()?;
    Some(button("Leaderboard", Style::Plain, &BoardRef::Named(board_id(&board)).page(None)))
}
