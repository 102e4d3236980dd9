//! Commands on the pack: its list of levels, and what they share.

use std::sync::Arc;

use crate::editor::definitions::{Definition, Sort, merge_kinds};
use crate::editor::pack::sharing::{self, SharingChange};
use crate::editor::pack::{self, LevelChange, Proposal, Shared};
use crate::editor::session::{Question, Session};
use crate::level::shared::Item;
use crate::level::{Level, Pack};
use crate::wording::counted;

impl Session {
    pub fn change_levels(&mut self, change: LevelChange) {
        if change.is_possible(self.document.draft(), self.document.page()) {
            self.edit_pack(change.name(), |draft, current| change.apply(draft, current));
        }
    }

    /// Takes the level at `from` to the place `to`, and shows it.
    pub fn move_level(&mut self, from: usize, to: usize) {
        if from != to && from.max(to) < self.document.draft().levels.len() {
            self.with_document(|document| document.turn_to(from));
            self.edit_pack("Move a level", |draft, _| {
                let level = draft.levels.remove(from);
                draft.levels.insert(to, level);
                to
            });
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
            report = Proposal::apply_chosen(proposals, &from, draft);
            sharing::fill_in(draft);
            current
        });
        if is_done && report.is_some() {
            self.notice = report;
        }
    }

    pub fn share_identical(&mut self) {
        let mut saved = 0;
        let is_done = self.edit_pack("Share what is identical", |draft, current| {
            saved = sharing::share_identical(draft);
            current
        });
        if is_done {
            self.notice = Some(match saved {
                0 => "Nothing more is identical in two levels".into(),
                _ => "What was identical is now shared. An edit of it reaches every level that shares it.".into(),
            });
        }
    }

    pub fn change_sharing(&mut self, items: &[Item], change: SharingChange) {
        self.edit_pack(change.name(), |draft, current| {
            change.apply(items, draft, current);
            current
        });
    }

    /// Returns whether the name was allowed.
    pub fn rename(&mut self, definition: &Definition, to: &str) -> bool {
        let Definition { sort, name } = definition;
        let title = format!("Rename a {}{}{to}", sort.noun(), crate::documents::VALUE_MARK);
        let is_done =
            self.redefine(&title, (definition, Some(to)), |level| sort.rename(level, name, to));
        if is_done && *sort == Sort::Kind {
            self.tools.kind = to.into();
        }
        is_done
    }

    pub fn remove(&mut self, definition: &Definition) {
        let (before, mut levels) = (self.block_total(), 0);
        let is_done =
            self.redefine(&format!("Remove the {definition}"), (definition, None), |level| {
                let blocks = level.blocks.len();
                definition.sort.remove(level, &definition.name);
                levels += usize::from(level.blocks.len() < blocks);
                Ok(())
            });
        if is_done && definition.sort == Sort::Kind {
            let (blocks, what) = match before - self.block_total() {
                0 => (String::new(), "it"),
                count => (format!(" and its {}", counted(count, "block")), "them"),
            };
            let spread = if levels > 1 { format!(" in {levels} levels") } else { String::new() };
            self.add_notice(format!(
                "Removed the {definition}{blocks}{spread}. Undo brings {what} back."
            ));
        }
    }

    pub fn merge_kind(&mut self, from: &str, into: &str) {
        let definition = Definition::new(Sort::Kind, from);
        if self.redefine("Merge kinds", (&definition, None), |level| merge_kinds(level, from, into))
        {
            self.tools.kind = into.into();
            self.notice = Some(format!("The blocks of “{from}” are now of the kind “{into}”"));
        }
    }

    fn block_total(&self) -> usize {
        self.document.draft().levels.iter().map(|level| level.blocks.len()).sum()
    }

    fn redefine(
        &mut self,
        name: &str,
        what: (&Definition, Option<&str>),
        mut change: impl FnMut(&mut Level) -> Result<(), String>,
    ) -> bool {
        let (mut changed, mut lost) = (self.document.draft().clone(), 0);
        let result = sharing::redefine(&mut changed, self.document.page(), what, |level| {
            change(level).inspect(|()| lost += level.drop_broken_links())
        });
        if let Err(why) = result {
            self.notice = Some(why);
            return false;
        }
        let is_done = self.edit_pack(name, |draft, current| {
            *draft = changed;
            current
        });
        self.report_lost_triggers(if is_done { lost } else { 0 });
        is_done
    }
}
