//! The entries of one commit, put in index order on disk when they are too many for memory.
//!
//! In that order each page of a board is written once, and so is each player's best.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Lines, Seek, Write};

use crate::store::Entry;

pub struct Backlog {
    most_in_memory: usize,
    len: usize,
    held: Vec<Entry>,
    /// Sorted files of JSON lines. They have no names, so a killed import leaves none behind.
    files: Vec<Lines<BufReader<File>>>,
}

/// A merge of a backlog's files.
pub struct InOrder {
    backlog: Backlog,
    /// The next entry of each file, and that file's position.
    heads: BinaryHeap<Reverse<(Entry, usize)>>,
}

impl Backlog {
    pub fn new(most_in_memory: usize) -> Self {
        Self { most_in_memory, len: 0, held: Vec::new(), files: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn add(&mut self, entries: Vec<Entry>) -> io::Result<()> {
        self.len += entries.len();
        self.held.extend(entries);
        if self.held.len() > self.most_in_memory { self.spill() } else { Ok(()) }
    }

    pub fn in_order(mut self) -> io::Result<InOrder> {
        if !self.files.is_empty() {
            self.spill()?;
        }
        let mut merge = InOrder { backlog: self, heads: BinaryHeap::new() };
        (0..merge.backlog.files.len()).try_for_each(|file| merge.advance(file))?;
        Ok(merge)
    }

    fn spill(&mut self) -> io::Result<()> {
        self.held.sort_unstable();
        let mut file = BufWriter::new(tempfile::tempfile()?);
        for entry in self.held.drain(..) {
            serde_json::to_writer(&mut file, &entry)?;
            file.write_all(b"\n")?;
        }
        file.rewind()?;
        self.files.push(BufReader::new(file.into_inner()?).lines());
        Ok(())
    }
}

impl InOrder {
    /// Entries that come after all those given so far, until there are none.
    pub fn next_part(&mut self) -> io::Result<Option<Vec<Entry>>> {
        let mut part = std::mem::take(&mut self.backlog.held);
        while part.len() < self.backlog.most_in_memory
            && let Some(Reverse((entry, file))) = self.heads.pop()
        {
            part.push(entry);
            self.advance(file)?;
        }
        Ok((!part.is_empty()).then_some(part))
    }

    fn advance(&mut self, file: usize) -> io::Result<()> {
        if let Some(line) = self.backlog.files[file].next() {
            self.heads.push(Reverse((serde_json::from_str(&line?)?, file)));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(run: i64) -> Entry {
        let filters = [Some("two\nlines".to_owned()), None, None, None];
        Entry { board: format!("board/{}", run % 2), player: run * 7 % 5, key: -run, run, filters }
    }

    #[test]
    fn any_number_of_entries_comes_back_whole_and_in_order() {
        for count in 0..40 {
            let mut entries: Vec<Entry> = (0..count).map(entry).collect();
            let mut backlog = Backlog::new(8);
            entries.chunks(3).for_each(|batch| backlog.add(batch.to_vec()).unwrap());
            assert_eq!((backlog.len(), backlog.files.len()), (entries.len(), entries.len() / 9));

            let (mut in_order, mut found) = (backlog.in_order().unwrap(), Vec::new());
            while let Some(mut part) = in_order.next_part().unwrap() {
                assert!(part.len() <= 8);
                part.sort();
                found.extend(part);
            }
            entries.sort();
            assert_eq!(found, entries);
        }
    }
}
