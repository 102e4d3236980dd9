//! A font that has every character and draws none, which keeps room for text that a browser draws.

const EM: u16 = 1000;
/// Of the glyphs, by their numbers: none, a letter, and an ideograph or a symbol.
const ADVANCES: [u16; 3] = [0, 600, EM];
/// The first and last code points of each range, and its glyph.
const RANGES: [[u32; 3]; 4] =
    [[0xa0, 0x218f, 1], [0x2190, 0xd7ff, 2], [0xf900, 0xffff, 2], [0x1_0000, 0x10_ffff, 2]];

fn shorts(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_be_bytes()).collect()
}

fn longs(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_be_bytes()).collect()
}

/// An OpenType file with only the tables that give widths. Every field that is not named is 0.
pub(super) fn spacer_font() -> Vec<u8> {
    let (glyphs, ranges) = (ADVANCES.len() as u16, RANGES.len() as u32);
    // One subtable, for all of Unicode, in the format that gives a whole range one glyph.
    let cmap = [
        shorts(&[0, 1, 3, 10, 0, 12, 13, 0]),
        longs(&[16 + 12 * ranges, 0, ranges]),
        longs(RANGES.as_flattened()),
    ];
    let (mut head, mut hhea) = ([0; 27], [0; 18]);
    (head[0], head[9]) = (1, EM);
    (hhea[0], hhea[2], hhea[17]) = (1, EM, glyphs);
    let tables = [
        (b"cmap", cmap.concat()),
        (b"head", shorts(&head)),
        (b"hhea", shorts(&hhea)),
        (b"hmtx", shorts(ADVANCES.map(|advance| [advance, 0]).as_flattened())),
        (b"maxp", shorts(&[0, 0x5000, glyphs])),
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
