//! Text that the platform draws, where it lends no fonts.

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TextLine {
    pub text: String,
    /// The picture's width and height. The text is squeezed if it is wider. All sizes are in pixels.
    pub size: [usize; 2],
    pub font_size: u32,
    pub is_bold: bool,
    pub is_leftward: bool,
    /// As in CSS.
    pub color: String,
}

/// Returns RGBA, row by row.
pub(crate) type LinePainter = fn(&TextLine) -> Vec<u8>;
