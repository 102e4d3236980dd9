//! A font that has most characters and draws none, which keeps room for text that a browser draws.

const EM: u16 = 1000;
/// From here on come symbols and ideographs, which get a whole em. A letter gets 0.6.
pub(super) const FIRST_WIDE: char = '\u{2190}';
/// The first and last code points of each range, and its first glyph. Icons lie in the gap.
const RANGES: [[u32; 3]; 3] =
    [[0xa0, 0xd7ff, 0xa0], [0xf900, 0xfffd, 0xf900], [0x1_f000, 0x2_afff, FIRST_WIDE as u32]];

fn shorts(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_be_bytes()).collect()
}

fn longs(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_be_bytes()).collect()
}

/// An OpenType file with only the tables that give widths. Every field that is not named is 0.
pub(super) fn spacer_font() -> Vec<u8> {
    let ranges = RANGES.len() as u32;
    // The glyphs after the last width share it.
    let widths = [[600, 0].repeat(FIRST_WIDE as usize), vec![EM, 0]].concat();
    // One subtable, for all of Unicode, in format 12.
    let cmap = [
        shorts(&[0, 1, 3, 10, 0, 12, 12, 0]),
        longs(&[16 + 12 * ranges, 0, ranges]),
        longs(RANGES.as_flattened()),
    ];
    let (mut head, mut hhea) = ([0; 27], [0; 18]);
    (head[0], head[9]) = (1, EM);
    (hhea[0], hhea[2], hhea[17]) = (1, EM, FIRST_WIDE as u16 + 1);
    let tables = [
        (b"cmap", cmap.concat()),
        (b"head", shorts(&head)),
        (b"hhea", shorts(&hhea)),
        (b"hmtx", shorts(&widths)),
        (b"maxp", shorts(&[0, 0x5000, u16::MAX])),
    ];
    let mut file = shorts(&[1, 0, tables.len() as u16, 0, 0, 0]);
    let mut offset = file.len() + 16 * tables.len();
    for (tag, table) in &tables {
        file.extend([tag.to_vec(), longs(&[0, offset as u32, table.len() as u32])].concat());
        offset += table.len();
    }
    file.extend(tables.into_iter().flat_map(|(_, table)| table));
    file
}
