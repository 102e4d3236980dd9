//! Browsers unpack only gzip by themselves, with which a page would be two fifths larger.

use std::io::Read;

use wasm_bindgen::prelude::wasm_bindgen;

/// None if `lzip` is damaged.
#[wasm_bindgen]
pub fn unpack(lzip: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    lzma_rust2::LzipReader::new(lzip).read_to_end(&mut bytes).ok().map(|_| bytes)
}
