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

    pub fn of_tag(tag: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|sort| sort.tag() == tag)
    }
}
