//! Commands on groups and zones.

use crate::editor::definitions::Sort;
use crate::editor::groups::{self, holder_of};
use crate::editor::placement::Thing;
use crate::editor::selection::Choice;
use crate::editor::session::Session;

impl Session {
    pub fn group_selected(&mut self) {
        let selection = self.selection().clone();
        self.edit_and_choose("Group", |level| {
            Choice::Group(groups::gather(&selection, "group", level))
        });
    }

    pub fn ungroup_selected(&mut self) {
        if let Some(name) = self.selection().group().map(String::from) {
            self.edit("Ungroup", |level| Sort::Group.remove(level, &name));
        }
    }

    pub fn turn_selected(&mut self) {
        let selection = self.selection().clone();
        self.edit_and_choose("Make a ring turn", |level| {
            Choice::Group(groups::set_turning(&selection, level))
        });
    }

    /// Puts a thing into a group, or with none, into no group.
    pub fn nest(&mut self, thing: &Thing, group: Option<&str>) {
        if matches!(thing, Thing::Group(name) if self.level().is_within(group, name)) {
            self.notice = Some("A group cannot go inside itself".into());
            return;
        }
        self.edit("Move in the outline", |level| {
            holder_of(thing, level).into_iter().for_each(|holder| *holder = group.map(String::from))
        });
    }
}
