//! A tile layer's numbers, in each of Tiled's encodings.

use std::io::Read;

use base64::Engine;
use glam::DVec2;
use serde_json::Value as Json;

use super::element::Element;
use crate::exchange::layout::MOST_CELLS;
use crate::exchange::xml;
use crate::level::Error;

/// A rectangle of cells, row by row from the top left.
pub(super) struct Chunk {
    /// In cells.
    pub corner: DVec2,
    pub width: usize,
    pub gids: Vec<u32>,
}

/// The layer's chunks from the top left, or the whole of it as one. `counted` has the cells so far.
pub(super) fn chunks(
    layer: Element,
    map_size: DVec2,
    counted: &mut usize,
) -> Result<Vec<Chunk>, Error> {
    let encoded = match layer {
        Element::Xml(_) => layer.child("data"),
        Element::Json(_) => {
            Some(layer).filter(|_| layer.child("data").or(layer.child("chunks")).is_some())
        }
    };
    let Some(encoded) = encoded else { return Ok(Vec::new()) };
    let mut read = |holder: Element, sized: Element, size: DVec2| {
        let size = sized.vector(["width", "height"], size)?;
        let count = (size.x as usize).saturating_mul(size.y as usize);
        *counted = counted.saturating_add(count);
        if *counted > MOST_CELLS {
            return Err(sized.refuse(format!("the layers have more than {MOST_CELLS} cells")));
        }
        let gids = gids(encoded, holder, count).map_err(|cause| holder.refuse(cause))?;
        if !gids.is_empty() && gids.len() != count {
            let found = if gids.len() > count { "more".into() } else { gids.len().to_string() };
            return Err(holder
                .refuse(format!("the layer's size calls for {count} cells, and it has {found}")));
        }
        Ok(Chunk { corner: sized.vector(["x", "y"], DVec2::ZERO)?, width: size.x as usize, gids })
    };
    let parts = encoded.children(&["chunk"], "chunks");
    if parts.is_empty() {
        return Ok(vec![read(encoded, layer, map_size)?]);
    }
    let mut chunks = parts
        .into_iter()
        .map(|part| read(part, part, DVec2::ZERO))
        .collect::<Result<Vec<_>, _>>()?;
    chunks.sort_by_key(|chunk| (chunk.corner.y as i64, chunk.corner.x as i64));
    Ok(chunks)
}

pub(super) fn gid(text: &str) -> Result<u32, String> {
    let shown = || text.trim().chars().take(20).collect::<String>();
    text.trim().parse().map_err(|_| format!("{:?} is not a tile number", shown()))
}

/// No more than one beyond `count`.
fn gids(encoded: Element, holder: Element, count: usize) -> Result<Vec<u32>, String> {
    let text = match holder {
        Element::Xml(node) => xml::text_in(node),
        Element::Json(value) => match &value["data"] {
            Json::Array(cells) => return cells.iter().map(|cell| gid(&cell.to_string())).collect(),
            other => other.as_str().unwrap_or_default().into(),
        },
    };
    match encoded.text("encoding").as_deref() {
        None => {
            let tiles = holder.children(&["tile"], "").into_iter();
            tiles.map(|tile| tile.text("gid").map_or(Ok(0), |text| gid(&text))).collect()
        }
        Some(_) if text.trim().is_empty() => Ok(Vec::new()),
        Some("csv") => {
            text.trim().trim_end_matches(',').split(',').take(count + 1).map(gid).collect()
        }
        Some("base64") => unpack(&text, encoded.text("compression").as_deref(), count),
        Some(other) => Err(format!("the encoding {other:?} is unknown")),
    }
}

pub(super) fn from_base64(text: &str) -> Option<Vec<u8>> {
    base64::prelude::BASE64_STANDARD.decode(text.split_whitespace().collect::<String>()).ok()
}

fn unpack(text: &str, compression: Option<&str>, count: usize) -> Result<Vec<u32>, String> {
    let packed = from_base64(text).ok_or("the tile data is not base64")?;
    let damaged = || "the tile data cannot be unpacked".to_string();
    let reader: Box<dyn Read> = match compression {
        None | Some("") => Box::new(&packed[..]),
        Some("zlib") => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
        Some("gzip") => Box::new(flate2::read::GzDecoder::new(&packed[..])),
        Some("zstd") => {
            Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(|_| damaged())?)
        }
        Some(other) => return Err(format!("the compression {other:?} is unknown")),
    };
    let mut bytes = Vec::new();
    reader.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(|_| damaged())?;
    Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
}
