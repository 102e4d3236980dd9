//! Carom's program is packed with LZMA, and a page holds it as Z85. With what browsers undo by
//! themselves, gzip and base64, a page would be half as large again.

use std::io::Read;

use wasm_bindgen::prelude::wasm_bindgen;

/// None if `lzip` is damaged.
#[wasm_bindgen]
pub fn unpack(lzip: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    lzma_rust2::LzipReader::new(lzip).read_to_end(&mut bytes).ok().map(|_| bytes)
}

/// With no `<`, so that it cannot end its element.
#[wasm_bindgen]
pub fn to_text(bytes: &[u8]) -> String {
    z85::encode(bytes).replace('<', "~")
}

/// Empty if `text` is damaged.
#[wasm_bindgen]
pub fn from_text(text: &str) -> Vec<u8> {
    z85::decode(text.replace('~', "<")).unwrap_or_default()
}
