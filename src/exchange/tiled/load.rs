//! Hands a map and the files that it names to the `tiled` crate, each checked first.
//!
//! That crate trusts sizes and compressed data, gives no places, and reads only UTF-8.

use std::collections::HashSet;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use base64::Engine;
use roxmltree::Node;

use crate::exchange::{decode_leniently, xml};
use crate::level::{Error, ErrorKind, read};

/// Over all layers.
pub(super) const MOST_CELLS: usize = 4_000_000;
/// Over all tilesets.
const MOST_TILES: usize = 100_000;
const MOST_FILES: usize = 1_000;
const FARTHEST: f64 = 1e8;

struct Files<'a> {
    map: (&'a Path, &'a str),
    opened: HashSet<PathBuf>,
    bytes: usize,
    cells: usize,
    tiles: usize,
}

pub(super) fn load(text: &str, path: &Path) -> Result<tiled::Map, Error> {
    let files = Files { map: (path, text), opened: HashSet::new(), bytes: 0, cells: 0, tiles: 0 };
    tiled::Loader::with_reader(files).load_tmx_map(path).map_err(|error| match error {
        tiled::Error::ResourceLoadingError { path: other, err } => match err.downcast::<Error>() {
            Ok(error) if other == path => *error,
            Ok(error) => Error::new(
                error.kind(),
                format!("a file that the map needs was refused: {}", error.in_file(&other)),
            ),
            Err(error) => Error::new(ErrorKind::Io, error.to_string()),
        },
        other => Error::new(ErrorKind::Invalid, format!("this is not a sound Tiled map: {other}")),
    })
}

/// Reads a file that a map names. A pipe or a device could keep the reader waiting.
pub(super) fn read_named<T>(
    path: &Path,
    parse: impl FnOnce(&[u8]) -> Result<T, Error>,
) -> Result<T, Error> {
    if path.exists() && !path.is_file() {
        return Err(Error::new(ErrorKind::Io, "it is not an ordinary file"));
    }
    read::from_path(path, parse)
}

impl tiled::ResourceReader for Files<'_> {
    type Resource = Cursor<String>;
    type Error = Error;

    fn read_from(&mut self, path: &Path) -> Result<Self::Resource, Error> {
        let is_map = self.opened.is_empty();
        // The crate keeps what it has read, so it only asks again for a file that leads back to itself.
        if !self.opened.insert(path.into()) || self.opened.len() > MOST_FILES {
            return Err(Error::new(
                ErrorKind::Invalid,
                "it leads back to itself, or to too many other files",
            ));
        }
        let checked = if is_map {
            self.check(self.map.1)
        } else {
            read_named(path, |bytes| self.check(&decode_leniently(bytes).0))
        };
        checked.map(Cursor::new)
    }
}

impl Files<'_> {
    /// Returns the text with all tile data as CSV.
    fn check(&mut self, text: &str) -> Result<String, Error> {
        self.bytes += text.len();
        read::check_size(self.bytes)?;
        if text.trim_start().starts_with('{') {
            return Err(Error::new(
                ErrorKind::Syntax,
                "it is JSON; in Tiled, save it as .tsx or .tx, and point the map at that",
            ));
        }
        let text = xml::without_prolog(text);
        let document = xml::parse(&text)?;
        let (mut out, mut copied) = (String::new(), 0);
        for node in document.descendants().filter(Node::is_element) {
            check_numbers(node)?;
            match node.tag_name().name() {
                "map" if node.attribute("orientation").is_some_and(|way| way != "orthogonal") => {
                    let way = node.attribute("orientation").unwrap_or_default();
                    return Err(xml::refuse(
                        node,
                        format!(
                            "the map is {way}, and only an orthogonal one fits a grid of blocks"
                        ),
                    ));
                }
                "object"
                    if node.has_attribute("template")
                        && document.root_element().has_tag_name("template") =>
                {
                    return Err(xml::refuse(node, "a template cannot use another template"));
                }
                "tileset" => self.count_tiles(node)?,
                "data"
                    if node.range().start >= copied
                        && node.parent().is_some_and(|layer| layer.has_tag_name("layer")) =>
                {
                    out += &text[copied..node.range().start];
                    out += &self.as_csv(node)?;
                    copied = node.range().end;
                }
                _ => {}
            }
        }
        Ok(out + &text[copied..])
    }

    fn count_tiles(&mut self, tileset: Node) -> Result<(), Error> {
        self.tiles = self.tiles.saturating_add(size(tileset, "tilecount"));
        if self.tiles > MOST_TILES {
            return Err(xml::refuse(
                tileset,
                format!("the tilesets have more than {MOST_TILES} tiles"),
            ));
        }
        Ok(())
    }

    fn as_csv(&mut self, data: Node) -> Result<String, Error> {
        let mut out = String::from(r#"<data encoding="csv">"#);
        let chunks: Vec<Node> =
            data.children().filter(|child| child.has_tag_name("chunk")).collect();
        if data.document().root_element().attribute("infinite") == Some("1") {
            for chunk in chunks {
                let [x, y] = ["x", "y"].map(|name| {
                    chunk.attribute(name).and_then(|text| text.parse::<i32>().ok()).unwrap_or(0)
                });
                let [width, height] = ["width", "height"].map(|name| size(chunk, name));
                // The crate keeps whole chunks of 16 x 16, however small the file's are.
                self.cells += 16 * (width + height + 16);
                out += &format!(
                    r#"<chunk x="{x}" y="{y}" width="{width}" height="{height}">{}</chunk>"#,
                    self.cells_of(data, chunk, chunk)?
                );
            }
        } else {
            out += &self.cells_of(data, data, data.parent().unwrap_or(data))?;
        }
        Ok(out + "</data>")
    }

    /// The cells in `holder`, which are encoded as `data` says and as many as `sized` says.
    fn cells_of(&mut self, data: Node, holder: Node, sized: Node) -> Result<String, Error> {
        let count = size(sized, "width").saturating_mul(size(sized, "height"));
        self.cells = self.cells.saturating_add(count);
        if self.cells > MOST_CELLS {
            return Err(xml::refuse(
                sized,
                format!("the layers have more than {MOST_CELLS} cells"),
            ));
        }
        let text = xml::text_in(holder);
        let number = |text: &str| {
            text.trim().parse::<u32>().map_err(|_| {
                format!(
                    "{:?} is not a tile number",
                    text.trim().chars().take(20).collect::<String>()
                )
            })
        };
        let cells: Result<Vec<u32>, String> = match data.attribute("encoding") {
            Some("csv") => {
                text.trim().trim_end_matches(',').split(',').take(count + 1).map(number).collect()
            }
            Some("base64") => unpack(&text, data.attribute("compression"), count),
            Some(other) => Err(format!("the encoding {other:?} is unknown")),
            None => holder
                .children()
                .filter(Node::is_element)
                .map(|tile| number(tile.attribute("gid").unwrap_or("0")))
                .collect(),
        };
        match cells.map_err(|cause| xml::refuse(holder, cause))? {
            cells if cells.len() == count && count > 0 => {
                Ok(cells.iter().map(u32::to_string).collect::<Vec<_>>().join(","))
            }
            cells => {
                let found =
                    if cells.len() > count { "more".into() } else { cells.len().to_string() };
                Err(xml::refuse(
                    holder,
                    format!("the layer's size calls for {count} cells, and it has {found}"),
                ))
            }
        }
    }
}

fn size(node: Node, name: &str) -> usize {
    node.attribute(name).and_then(|text| text.parse::<u32>().ok()).unwrap_or(0) as usize
}

fn check_numbers(node: Node) -> Result<(), Error> {
    for attribute in node.attributes() {
        let least = match attribute.name() {
            "x" | "y" | "offsetx" | "offsety" | "rotation" => -FARTHEST,
            "width" | "height" | "margin" | "spacing" | "columns" | "tilecount" => 0.0,
            "tilewidth" | "tileheight" | "firstgid" => 1.0,
            _ => continue,
        };
        if !attribute.value().parse().is_ok_and(|number: f64| (least..=FARTHEST).contains(&number))
        {
            let (name, value) = (attribute.name(), attribute.value());
            return Err(xml::refuse(
                node,
                format!("`{name}` must be a number from {least} to {FARTHEST}, not {value:?}"),
            ));
        }
    }
    Ok(())
}

/// Unpacks no more than one cell beyond `count`.
fn unpack(text: &str, compression: Option<&str>, count: usize) -> Result<Vec<u32>, String> {
    let text: String = text.split_whitespace().collect();
    let packed =
        base64::prelude::BASE64_STANDARD.decode(text).map_err(|_| "the tile data is not base64")?;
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
