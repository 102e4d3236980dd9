//! Tilesets: each tile's class, properties, size, outline and colour.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{DMat2, DVec2};
use image::RgbaImage;

use super::cells::from_base64;
use super::element::Element;
use super::figure::{Figure, Form};
use crate::exchange::layout::LinkedFiles;
use crate::exchange::layout::words::color_code;
use crate::exchange::notes::Losses;
use crate::exchange::{foreign_json, xml};
use crate::level::{Color, Error, Properties, Shape};

#[derive(Default)]
pub(super) struct Tileset {
    pub name: String,
    pub properties: Properties,
    /// How far from its place each tile is drawn.
    pub offset: DVec2,
    /// Where a tile object's anchor is, as shares of its size from its top left.
    pub anchor: DVec2,
    /// Whether a tile in a tile layer is drawn at the size of the map's cells.
    pub fits_cells: bool,
    tile_size: DVec2,
    margin: u32,
    spacing: u32,
    columns: u32,
    sheet: Option<Image>,
    tiles: HashMap<u32, Tile>,
}

#[derive(Default)]
pub(super) struct Tile {
    pub class: Option<String>,
    pub properties: Properties,
    image: Option<Image>,
    /// The part of its image that it shows.
    part: Option<[u32; 4]>,
    collision: Vec<Figure>,
}

struct Image {
    path: Option<PathBuf>,
    /// The picture itself, where the file holds it.
    embedded: Option<Arc<RgbaImage>>,
    size: Option<DVec2>,
    clear: Option<Color>,
}

impl Image {
    fn of(owner: Element, file: &Path, linked: &mut LinkedFiles) -> Result<Option<Self>, Error> {
        let (element, [source, clear, width, height]) = match (owner, owner.child("image")) {
            (_, None) => return Ok(None),
            (Element::Xml(_), Some(image)) => (image, ["source", "trans", "width", "height"]),
            (Element::Json(_), Some(_)) => {
                (owner, ["image", "transparentcolor", "imagewidth", "imageheight"])
            }
        };
        let source = element.filled(source).unwrap_or_default();
        let data = match element.child("data") {
            Some(Element::Xml(node)) => Some(xml::text_in(node)),
            Some(Element::Json(_)) | None => source
                .strip_prefix("data:")
                .and_then(|url| url.split_once("base64,"))
                .map(|(_, data)| data.into()),
        };
        let is_linked = data.is_none() && !source.is_empty();
        let embedded =
            data.and_then(|data| linked.decode(&from_base64(&data).unwrap_or_default(), file));
        Ok(Some(Self {
            path: is_linked.then(|| LinkedFiles::path(file, &source)),
            embedded,
            size: Some(element.vector([width, height], DVec2::ZERO)?)
                .filter(|size| size.min_element() > 0.0),
            clear: element
                .text(clear)
                .and_then(|code| color_code(&format!("#{}", code.trim_start_matches('#')))),
        }))
    }

    fn picture(&self, linked: &mut LinkedFiles) -> Option<Arc<RgbaImage>> {
        self.embedded.clone().or_else(|| linked.picture(self.path.as_ref()?))
    }
}

impl Tile {
    fn read(element: Element, file: &Path, linked: &mut LinkedFiles) -> Result<Self, Error> {
        let mut collision = Vec::new();
        for object in element
            .child("objectgroup")
            .iter()
            .flat_map(|group| group.children(&["object"], "objects"))
        {
            let size = object.vector(["width", "height"], DVec2::ZERO)?;
            let (at, turn) = (object.vector(["x", "y"], DVec2::ZERO)?, object.number("rotation")?);
            let figure = Form::of(object)?.unwrap_or_default().figure(size);
            collision.extend(figure.map(|figure| figure.turned(turn.unwrap_or(0.0)).moved(at)));
        }
        let part = [
            element.count("x")?,
            element.count("y")?,
            element.count("width")?,
            element.count("height")?,
        ];
        Ok(Self {
            class: element.class(),
            properties: element.properties(&Properties::new()),
            image: Image::of(element, file, linked)?,
            part: Some(part).filter(|[.., width, height]| *width > 0 && *height > 0),
            collision,
        })
    }
}

impl Tileset {
    /// One that could not be read. Its tiles are a cell each.
    pub fn missing(name: &str, cell: DVec2) -> Self {
        Self { name: name.into(), tile_size: cell, anchor: DVec2::Y, ..Self::default() }
    }

    /// `file` is the one that `element` is in.
    pub fn read(
        element: Element,
        file: &Path,
        cell: DVec2,
        linked: &mut LinkedFiles,
    ) -> Result<Self, Error> {
        let mut tiles = HashMap::new();
        for tile in element.children(&["tile"], "tiles") {
            tiles.insert(tile.count("id")?, Tile::read(tile, file, linked)?);
        }
        // Before Tiled 1.2, JSON had the tiles and their properties in objects, by number.
        if let Element::Json(value) = element {
            let numbered = |key: &str| {
                let members = value[key].as_object().into_iter().flatten();
                members.filter_map(|(id, member)| Some((id.parse::<u32>().ok()?, member)))
            };
            for (id, tile) in numbered("tiles") {
                tiles.insert(id, Tile::read(Element::Json(tile), file, linked)?);
            }
            for (id, members) in numbered("tileproperties") {
                foreign_json::add_members(members, &mut tiles.entry(id).or_default().properties, 1);
            }
        }
        let offset =
            element.child("tileoffset").map(|offset| offset.vector(["x", "y"], DVec2::ZERO));
        let tile_size = element.vector(["tilewidth", "tileheight"], cell)?;
        Ok(Self {
            name: element.filled("name").unwrap_or("tile".into()),
            properties: element.properties(&Properties::new()),
            offset: offset.transpose()?.unwrap_or_default(),
            anchor: anchor(&element.text("objectalignment").unwrap_or_default()),
            fits_cells: element.text("tilerendersize").is_some_and(|size| size == "grid"),
            tile_size: if tile_size.min_element() > 0.0 { tile_size } else { cell },
            margin: element.count("margin")?,
            spacing: element.count("spacing")?,
            columns: element.count("columns")?,
            sheet: Image::of(element, file, linked)?,
            tiles,
        })
    }

    pub fn tile(&self, id: u32) -> Option<&Tile> {
        self.tiles.get(&id)
    }

    /// The name of the tile's own picture, which in a collection often says what it is.
    pub fn picture_name(&self, id: u32) -> Option<String> {
        Some(self.tile(id)?.image.as_ref()?.path.as_ref()?.file_stem()?.to_string_lossy().into())
    }

    pub fn size_of(&self, id: u32, linked: &mut LinkedFiles) -> DVec2 {
        let own = self.tile(id).and_then(|tile| match (tile.part, tile.image.as_ref()?) {
            (Some([.., width, height]), _) => Some(DVec2::new(width.into(), height.into())),
            (None, image) => image.size.or_else(|| {
                let picture = image.picture(linked)?;
                Some(DVec2::new(picture.width().into(), picture.height().into()))
            }),
        });
        own.unwrap_or(self.tile_size)
    }

    /// The tile's collision shape, or all of it, when it is drawn at `size` with `flips`. The
    /// origin is its top left corner.
    pub fn figure(
        &self,
        id: u32,
        size: DVec2,
        flips: Flips,
        linked: &mut LinkedFiles,
        skipped: &mut Losses,
    ) -> Figure {
        let shape = match self.tile(id).map(|tile| &tile.collision[..]) {
            None | Some([]) => return Figure::rectangle(size),
            Some([only]) if only.shape.is_convex() => only.clone(),
            Some(_) => {
                skipped.add("tiles with several collision shapes, or one that is not convex, are rectangles");
                return Figure::rectangle(size);
            }
        };
        let own = self.size_of(id, linked);
        // A box that was dragged over the whole tile by hand is meant as the whole tile.
        let is_whole = |width: f64, height: f64| {
            (DVec2::new(width, height) / own - 1.0).abs().max_element() < 0.06
        };
        if matches!(shape.shape, Shape::Rect(width, height) if is_whole(width, height)) {
            return Figure::rectangle(size);
        }
        let swap =
            if flips.swaps_axes { DMat2::from_cols(DVec2::Y, DVec2::X) } else { DMat2::IDENTITY };
        let stretch = DMat2::from_diagonal(flips.signs * size / (swap * own));
        shape.moved(-own / 2.0).mapped(stretch * swap).moved(size / 2.0)
    }

    /// None if the tile is clear or has no picture.
    pub fn color_of(&self, id: u32, linked: &mut LinkedFiles) -> Option<Color> {
        if let Some((tile, image)) =
            self.tile(id).and_then(|tile| Some((tile, tile.image.as_ref()?)))
        {
            let (picture, whole) = (image.picture(linked)?, [0, 0, u32::MAX, u32::MAX]);
            return linked.tile_color(&picture, tile.part.unwrap_or(whole), image.clear);
        }
        let sheet = self.sheet.as_ref()?;
        let picture = sheet.picture(linked)?;
        let [width, height] = self.tile_size.to_array().map(|side| (side as u32).max(1));
        let across =
            (picture.width() + self.spacing).saturating_sub(self.margin) / (width + self.spacing);
        let columns = if self.columns > 0 { self.columns } else { across.max(1) };
        let edge = |cell: u32, side: u32| {
            cell.saturating_mul(side + self.spacing).saturating_add(self.margin)
        };
        let area = [edge(id % columns, width), edge(id / columns, height), width, height];
        linked.tile_color(&picture, area, sheet.clear)
    }
}

fn anchor(alignment: &str) -> DVec2 {
    DVec2::from(match alignment {
        "topleft" => [0.0, 0.0],
        "top" => [0.5, 0.0],
        "topright" => [1.0, 0.0],
        "left" => [0.0, 0.5],
        "center" => [0.5, 0.5],
        "right" => [1.0, 0.5],
        "bottom" => [0.5, 1.0],
        "bottomright" => [1.0, 1.0],
        _ => [0.0, 1.0],
    })
}

/// The top bits of a tile number.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flips {
    /// This comes first.
    pub swaps_axes: bool,
    /// -1 along each axis that is mirrored.
    signs: DVec2,
}

impl Flips {
    /// The flips, and the number without them.
    pub fn split(gid: u32) -> (Self, u32) {
        let sign = |bit: u32| if gid & bit == 0 { 1.0 } else { -1.0 };
        let signs = DVec2::new(sign(0x8000_0000), sign(0x4000_0000));
        (Self { swaps_axes: gid & 0x2000_0000 != 0, signs }, gid & 0x0fff_ffff)
    }
}
