//! The sorts of file that Carom saves, and the tags that tell them apart.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileSort {
    Level,
    Pack,
    Replay,
    Preset,
    Lesson,
}

impl FileSort {
    const ALL: [Self; 5] = [Self::Level, Self::Pack, Self::Replay, Self::Preset, Self::Lesson];

    /// The word that a RON file of this sort starts with.
    pub fn tag(self) -> &'static str {
        match self {
            Self::Level => "Level",
            Self::Pack => "Pack",
            Self::Replay => "Replay",
            Self::Preset => "Preset",
            Self::Lesson => "Lesson",
        }
    }

    /// As a file's name has it, before `.ron`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Level => "level",
            Self::Pack => "pack",
            Self::Replay => "replay",
            Self::Preset => "preset",
            Self::Lesson => "lesson",
        }
    }

    pub fn of_tag(tag: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|sort| sort.tag() == tag)
    }
}
