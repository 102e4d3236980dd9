//! Carom's program is packed with LZMA, and a page holds it at seven bits to a character. With what
//! browsers undo by themselves, gzip and base64, a page would be half as large again.

use std::io::Read;

use wasm_bindgen::prelude::wasm_bindgen;

/// A browser or a change of line endings would alter these, and `<` could end the element.
const UNSAFE_IN_A_PAGE: [u8; 4] = *b"\0\n\r<";

/// None if `lzip` is damaged.
#[wasm_bindgen]
pub fn unpack(lzip: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    lzma_rust2::LzipReader::new(lzip).read_to_end(&mut bytes).ok().map(|_| bytes)
}

/// The same bits, in groups of another size. Those that do not fill a last group are left out.
fn regrouped(groups: impl Iterator<Item = u8>, from: u32, to: u32) -> Vec<u8> {
    let (mut bits, mut count, mut out) = (0_u32, 0, Vec::new());
    for group in groups {
        (bits, count) = (bits << from | u32::from(group), count + from);
        while count >= to {
            count -= to;
            out.push((bits >> count & ((1 << to) - 1)) as u8);
        }
    }
    out
}

#[wasm_bindgen]
pub fn to_text(bytes: &[u8]) -> String {
    let groups = regrouped(bytes.iter().copied().chain([0]), 8, 7);
    // An unsafe character becomes the accented letter with the same low bits.
    let character = |group: u8| match UNSAFE_IN_A_PAGE.contains(&group) {
        true => char::from_u32(0x100 + u32::from(group)),
        false => Some(char::from(group)),
    };
    groups.into_iter().take((8 * bytes.len()).div_ceil(7)).filter_map(character).collect()
}

#[wasm_bindgen]
pub fn from_text(text: &str) -> Vec<u8> {
    regrouped(text.chars().map(|character| character as u8 & 0x7f), 7, 8)
}
