//! A level or a pack, in the form that is edited.

use std::sync::Arc;

use super::{Content, footprint};
use crate::exchange::{Contents, FileSort, Format, Opened, Pieces};
use crate::level::{Error, Level, Pack};

/// Everything that a save writes. Copies share whatever they have not changed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Draft {
    /// The pack without its levels, or none for a lone level.
    pub pack: Option<Arc<Pack>>,
    /// At least one.
    pub levels: Vec<Arc<Level>>,
}

impl Draft {
    pub fn new(contents: Contents) -> Self {
        match contents {
            Contents::Pack(mut pack) => {
                let levels = std::mem::take(&mut pack.levels).into_iter().map(Arc::new).collect();
                Self { pack: Some(Arc::new(pack)), levels }
            }
            Contents::Level(level) => Self { pack: None, levels: vec![level.into()] },
            Contents::Replay(replay) => {
                Self { pack: None, levels: vec![replay.level().clone().into()] }
            }
        }
    }

    pub fn contents(&self) -> Contents {
        let mut levels = self.levels.iter().map(|level| Level::clone(level));
        match &self.pack {
            Some(pack) => Contents::Pack(Pack { levels: levels.collect(), ..Pack::clone(pack) }),
            None => Contents::Level(levels.next().unwrap_or_default().into()),
        }
    }

    /// The settings and definitions that the pack holds once for all its levels.
    pub fn shared(&self) -> Option<&Level> {
        self.pack.as_ref()?.shared.as_deref()
    }

    /// Whether it is the very same state, which is quick to tell.
    pub fn is(&self, other: &Self) -> bool {
        self.matches(other, Arc::ptr_eq)
    }

    fn matches(&self, other: &Self, are_alike: fn(&Arc<Level>, &Arc<Level>) -> bool) -> bool {
        (self.pack.as_ref().map(Arc::as_ptr) == other.pack.as_ref().map(Arc::as_ptr)
            || self.pack == other.pack)
            && self.levels.len() == other.levels.len()
            && self.levels.iter().zip(&other.levels).all(|(a, b)| are_alike(a, b))
    }
}

impl Content for Draft {
    const UNTITLED: &str = "Untitled";

    fn of_file(opened: Opened) -> Result<Self, Error> {
        Ok(Self::new(opened.contents))
    }

    fn to_pieces(&self, format: Format) -> Result<Pieces, Error> {
        self.contents().to_pieces(format)
    }

    fn sort(&self) -> FileSort {
        if self.pack.is_some() { FileSort::Pack } else { FileSort::Level }
    }

    fn title(&self) -> &str {
        self.pack.as_ref().map_or(&self.levels[0].name, |pack| &pack.title)
    }

    fn pages(&self) -> usize {
        self.levels.len()
    }

    fn equals(&self, other: &Self) -> bool {
        self.matches(other, |a, b| Arc::ptr_eq(a, b) || (a == b && a.pins.0 == b.pins.0))
    }

    fn bytes_beyond(&self, newer: &Self) -> usize {
        footprint::of_draft(self, newer)
    }
}
