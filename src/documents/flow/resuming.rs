//! The start of a browser's tab, which goes on from where the last one was, and asks nothing.

use super::links::unpack;
use super::questions::Question;
use super::{Activity, FileFlow, Subject};
use crate::documents::recovery::Orphan;

impl FileFlow {
    /// `link` is the address's. It takes the place of the last pack or of the last lesson.
    pub fn resume(&mut self, link: Option<String>) {
        let orphan = |question: Question| {
            if let Question::Recover(orphan) = question { Some(orphan) } else { None }
        };
        let orphans: Vec<Orphan> = self.questions.drain(..).filter_map(orphan).collect();
        let Some(link) = link else { return self.take_up(orphans, |_| true) };
        self.start_sliced_job(Activity::Opening, unpack(link), move |flow, desk, unpacked| {
            flow.take_up(orphans, |subject| {
                !unpacked.as_ref().is_ok_and(|intent| intent.drops(subject))
            });
            flow.follow_link(desk, unpacked);
        });
    }

    /// Recovers the newest of each subject that `is_free`. A tab writes its copies as it goes, so after a
    /// reload those are its own. Other unsaved work is left for other tabs.
    fn take_up(&mut self, orphans: Vec<Orphan>, is_free: impl Fn(Subject) -> bool) {
        let (mut newest, mut left) = (Vec::<Orphan>::new(), None);
        for orphan in orphans.into_iter().rev() {
            let subject = if orphan.is_lesson { Subject::Lesson } else { Subject::Pack };
            let is_outdone = newest.iter().any(|newer| newer.is_lesson == orphan.is_lesson);
            match (is_outdone, orphan.is_saved()) {
                (false, _) if is_free(subject) => newest.push(orphan),
                (true, true) => orphan.discard(),
                (false, true) => {}
                (_, false) => _ = left.get_or_insert(orphan.name().to_string()),
            }
        }
        newest.into_iter().rev().for_each(|orphan| self.recover(orphan));
        if let Some(name) = left {
            self.notify(format!(
                "Your unsaved work on {name} is kept. A new tab of Carom opens it."
            ));
        }
    }
}
