//! The menus' commands on the selection, the clipboard and the pack, as edits of a session.

use std::sync::Arc;

use glam::DVec2;

use super::clipboard::{self, Paste, PasteChoice};
use super::pack::{self, LevelChange, Proposal, Shared};
use super::selection::Arrangement;
use super::session::{Question, Session};
use super::tools::Tool;
use crate::level::{Block, Level, Pack};

impl Session {
    pub fn delete_selected(&mut self) {
        self.apply(self.selection().delete());
    }

    pub fn nudge_selected(&mut self, by: DVec2) {
        self.apply(self.selection().nudge(by));
    }

    pub fn arrange(&mut self, how: Arrangement) {
        self.apply(how.edit(self.view()));
    }

    /// The clipboard's text for the selection.
    pub fn copy(&self) -> String {
        clipboard::copy(self.view())
    }

    pub fn duplicate(&mut self) {
        let copies =
            self.selected_blocks().map(|block| Block { name: None, ..block.clone() }).collect();
        self.add_and_select("Duplicate blocks", copies, |_| {});
    }

    /// Asks first if a name is taken by something different.
    pub fn paste(&mut self, text: &str) {
        match Paste::read(text, self.level()) {
            None => self.notice = Some("The clipboard holds no blocks".into()),
            Some(paste) if paste.clashes.is_empty() => {
                self.finish_paste(paste, PasteChoice::UseOwn)
            }
            Some(paste) => self.question = Some(Question::Paste(paste)),
        }
    }

    pub fn finish_paste(&mut self, paste: Paste, choice: PasteChoice) {
        let mut paste = paste.settle(choice);
        let mut blocks = paste.blocks();
        clipboard::move_into_field(&mut blocks, self.tools.lattice, self.level().field.bounds());
        if self.add_and_select("Paste blocks", blocks, |level| paste.add_definitions(level)) {
            self.notice = Some(paste.report());
        }
    }

    /// Returns whether the blocks were allowed.
    fn add_and_select(
        &mut self,
        name: &str,
        mut blocks: Vec<Block>,
        prepare: impl FnOnce(&mut Level),
    ) -> bool {
        clipboard::move_into_sight(&mut blocks, self.tools.lattice, self.view());
        let mut ids = Vec::new();
        let is_added = self.edit(name, |level| {
            prepare(level);
            ids = blocks.into_iter().map(|block| level.blocks.push(block)).collect();
        });
        if is_added {
            self.tools.active = Tool::Select;
            self.select(ids);
        }
        is_added
    }

    pub fn change_levels(&mut self, change: LevelChange) {
        if change.is_possible(self.document.draft(), self.document.page()) {
            self.edit_pack(change.name(), |draft, current| change.apply(draft, current));
        }
    }

    /// Puts `levels` after the current one.
    pub fn insert_levels(&mut self, name: &str, levels: Vec<Level>) {
        self.edit_pack(name, |draft, current| pack::insert_levels(draft, current, levels));
    }

    pub fn describe_pack(&mut self, name: &str, about: Pack) {
        self.edit_pack(name, |draft, current| {
            draft.pack = Some(Arc::new(about));
            current
        });
    }

    /// Changes nothing yet: it asks, with a list of what would change.
    pub fn propose_to_all(&mut self, what: Shared) {
        let proposals = what.proposals(self.level(), &self.document.draft().levels);
        if proposals.is_empty() {
            self.notice = Some(format!("Every level already has this one’s {}", what.noun()));
        } else {
            self.question = Some(Question::ApplyToAll(what, proposals));
        }
    }

    /// Applies the proposals that are chosen, as one undo step.
    pub fn apply_to_all(&mut self, proposals: &[Proposal]) {
        let (from, mut report) = (self.level().clone(), None);
        let is_done = self.edit_pack("Apply to all levels", |draft, current| {
            report = Proposal::apply_chosen(proposals, &from, &mut draft.levels);
            current
        });
        if is_done && report.is_some() {
            self.notice = report;
        }
    }
}
