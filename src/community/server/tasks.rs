//! Working through a server's tasks, a short transaction at a time.
//!
//! Each step reads its task under the lock, so the command that began a task and the background
//! job can both work on it.

use crate::community::Community;
use crate::community::boards::filling;
use crate::community::players::accounts::unlinking;
use crate::community::players::tasks;
use crate::community::runs::import::undo;
use crate::community::runs::rescoring;
use crate::error::Result;
use crate::model::{ServerId, Task, TaskId};
use crate::store::Tx;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    More,
    /// It can't go on for now. The background job tries again.
    Blocked,
    Done,
}

impl Community {
    /// Takes a task's first step, commits, and returns the task's id if that wasn't all of it.
    pub(in crate::community) async fn begin(
        &self,
        mut tx: Tx,
        task: Task,
    ) -> Result<Option<TaskId>> {
        let id = match self.step(&mut tx, task).await? {
            Some(rest) => Some(tx.add_task(&rest).await?),
            None => None,
        };
        tx.commit().await?;
        Ok(id)
    }

    /// Commits a transaction together with a task, and returns once that is done.
    pub(in crate::community) async fn perform(&self, tx: Tx, task: Task) -> Result<()> {
        let server = tx.server;
        match self.begin(tx, task).await? {
            Some(id) => self.finish(server, id).await,
            None => Ok(()),
        }
    }

    pub(in crate::community) async fn finish(&self, server: ServerId, id: TaskId) -> Result<()> {
        while self.advance(server, id).await? == Progress::More {}
        Ok(())
    }

    /// Takes the lock, having first finished every task that would be in the way.
    pub(in crate::community) async fn write_after(
        &self,
        server: ServerId,
        is_in_the_way: impl Fn(&Task) -> bool,
    ) -> Result<Tx> {
        loop {
            let mut tx = self.store.write(server).await?;
            let Some((id, _)) = tx.tasks().await?.into_iter().find(|(_, task)| is_in_the_way(task))
            else {
                return Ok(tx);
            };
            drop(tx);
            self.finish(server, id).await?;
        }
    }

    /// Finishes all of a server's tasks. They take turns, so a short one never waits for a long.
    pub async fn work_off(&self, server: ServerId) -> Result<()> {
        loop {
            let tasks = self.store.read(server).await?.tasks().await?;
            let mut more = false;
            for (id, _) in tasks {
                more |= self.advance(server, id).await? == Progress::More;
            }
            if !more {
                return Ok(());
            }
        }
    }

    pub(in crate::community) async fn advance(
        &self,
        server: ServerId,
        id: TaskId,
    ) -> Result<Progress> {
        let mut tx = self.store.write_batch(server).await?;
        let rest = match tx.task(id).await? {
            None => return Ok(Progress::Done),
            // The log can't be emptied from within a transaction.
            Some(Task::Scrub) => {
                drop(tx);
                if !self.store.scrub().await? {
                    return Ok(Progress::Blocked);
                }
                tx = self.store.write(server).await?;
                None
            }
            Some(task) => self.step(&mut tx, task).await?,
        };
        match &rest {
            Some(rest) => tx.save_task(id, rest).await?,
            None => tx.delete_task(id).await?,
        }
        tx.commit().await?;
        Ok(if rest.is_some() { Progress::More } else { Progress::Done })
    }

    /// Returns what is left to do.
    async fn step(&self, tx: &mut Tx, task: Task) -> Result<Option<Task>> {
        match task {
            Task::Clear { player, history_entry } => tasks::clear(tx, player, history_entry).await,
            Task::Enter { player, from, history_entry } => {
                tasks::enter(tx, player, from, history_entry).await
            }
            Task::Link(link) => tasks::link(tx, link).await,
            Task::Unlink(unlink) => unlinking::step(tx, unlink).await,
            Task::Erase { player } => tasks::erase(tx, player).await,
            Task::Scrub => Ok(Some(Task::Scrub)),
            Task::Fill(fill) => filling::step(tx, fill, self.now()).await,
            Task::Undo { import, history_entry } => undo::step(tx, import, history_entry).await,
            Task::Rescore { after } => rescoring::step(tx, after).await,
        }
    }
}
