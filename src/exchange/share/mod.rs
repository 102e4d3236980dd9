//! What is sent to someone who has no Carom: a link, or a page that plays by itself.

mod link;
mod page;
#[cfg(test)]
mod tests;

pub(crate) use link::{LONGEST_SAFE_LINK, check_address, tidy_address};
pub(super) use link::{find_link, unpack};
pub(crate) use page::{PageFormat, Player};

use super::{Contents, FileSort, Format, Opened};
use crate::level::Error;
use crate::level::file::read;
use crate::level::lesson::Lesson;

/// A level, a pack, a lesson or a replay, as the file that a link or a page holds.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Source {
    pub title: String,
    pub sort: FileSort,
    pub ron: String,
}

impl Source {
    pub fn of_contents(contents: &Contents) -> Result<Self, Error> {
        let (title, sort) = match contents {
            Contents::Level(level) => (&level.name, FileSort::Level),
            Contents::Pack(pack) => (&pack.title, FileSort::Pack),
            Contents::Replay(replay) => (&replay.level().name, FileSort::Replay),
        };
        Ok(Self { title: title.clone(), sort, ron: contents.to_text(Format::Ron)? })
    }

    pub fn of_lesson(lesson: &Lesson) -> Result<Self, Error> {
        let ron = lesson.to_ron();
        read::check_size(ron.len())?;
        Ok(Self { title: lesson.title.clone(), sort: FileSort::Lesson, ron })
    }

    pub fn of_opened(opened: &Opened) -> Result<Self, Error> {
        opened.lesson.as_ref().map_or_else(|| Self::of_contents(&opened.contents), Self::of_lesson)
    }
}
