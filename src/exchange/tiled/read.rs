use std::collections::HashMap;
use std::path::Path;

use glam::DVec2;
use tiled::{Layer, LayerTile, LayerType, Map, Object, Tile, TileLayer};

use super::definitions::{self, Pictures, text};
use super::geometry::{Scale, coincide};
use super::{DROP_CLASS, EXACT_BLOCK, SETTINGS, load};
use crate::exchange::notes::Losses;
use crate::exchange::stock::playable_field;
use crate::exchange::{Contents, Opened};
use crate::geometry::Aabb;
use crate::level::{
    Block, Error, ErrorKind, Kind, Level, Named, Point, WaitingDrop, limits, validate,
};
use crate::picture::xml_safe;

/// A map that was not made for Carom is given this much room under its lowest block.
const ROOM_BELOW: f64 = 8.0;

fn invalid(message: String) -> Error {
    Error::new(ErrorKind::Invalid, message)
}

pub(in crate::exchange) fn read(source: &str, path: &Path) -> Result<Opened, Error> {
    let map = load::load(source, path)?;
    let cell = DVec2::new(map.tile_width.into(), map.tile_height.into());
    let pixels = DVec2::new(map.width.into(), map.height.into()) * cell;
    let scale = Scale { pixels_a_unit: cell.x / 2.0, origin: DVec2::Y * pixels.y };
    let size = pixels / scale.pixels_a_unit;
    let settings = text(&map.properties, SETTINGS).map(Level::from_ron).transpose();
    let settings = settings.map_err(|error| {
        Error::new(error.kind(), format!("in the map's property `{SETTINGS}`, at {error}"))
    })?;
    let is_ours = settings.is_some();
    let mut level =
        settings.unwrap_or_else(|| Level { kinds: Named::default(), ..Level::default() });
    if super::write::cells_for(&level).as_dvec2() * DVec2::new(2.0, 1.0) != size {
        level.field.size = Point::of(size);
    }
    describe(&map, &mut level);

    let mut reader = Reader {
        level,
        scale,
        cell,
        kinds: HashMap::new(),
        pictures: Pictures::default(),
        drops: Vec::new(),
        skipped: Losses::default(),
    };
    map.layers().try_for_each(|layer| reader.layer(layer, DVec2::ZERO))?;
    reader.give_drops();
    let Reader { mut level, mut skipped, .. } = reader;
    if !is_ours {
        level = with_room_to_play(level, size, map.infinite(), &mut skipped);
    }
    level.validate()?;
    let contents = Contents::Level(level.into());
    Ok(Opened { contents, format: None, notes: skipped.into_notes(1), source: None })
}

fn describe(map: &Map, level: &mut Level) {
    for (name, field) in [("title", &mut level.name), ("author", &mut level.author)] {
        if let Some(given) = text(&map.properties, name).filter(|given| *given != xml_safe(field)) {
            *field = given.into();
        }
    }
    definitions::copy_properties(
        &map.properties,
        &["title", "author", SETTINGS],
        &mut level.properties,
    );
}

fn with_room_to_play(
    mut level: Level,
    size: DVec2,
    is_infinite: bool,
    skipped: &mut Losses,
) -> Level {
    let covered =
        level.blocks.values().fold(Aabb::EMPTY, |all, block| all.union(block.body().bounds()));
    let mut field = Aabb::between(DVec2::ZERO, size);
    if !level.blocks.is_empty() {
        field = if is_infinite { field.union(covered) } else { field };
        let lacking = (ROOM_BELOW - (covered.min.y - field.min.y)).ceil();
        if lacking > 0.0 {
            field.min.y -= lacking;
            skipped.add(format!(
                "the field is {lacking} units taller than the map, to make room for the paddle"
            ));
        }
    }
    level.blocks.change_where(|_| true, |block| block.at = Point::of(block.at.vec() - field.min));
    let Level { field, paddle, .. } = playable_field(Point::of(field.size()));
    Level { field, paddle, ..level }
}

struct Reader {
    level: Level,
    scale: Scale,
    /// In pixels.
    cell: DVec2,
    /// The kind of each tile that has been met, by its tileset's address and its id.
    kinds: HashMap<(usize, u32), String>,
    pictures: Pictures,
    drops: Vec<WaitingDrop>,
    skipped: Losses,
}

impl Reader {
    fn layer(&mut self, layer: Layer, shift: DVec2) -> Result<(), Error> {
        let shift = shift + DVec2::new(layer.offset_x.into(), layer.offset_y.into());
        let name = &layer.name;
        let read = match layer.layer_type() {
            LayerType::Group(group) if layer.visible => {
                return group.layers().try_for_each(|inner| self.layer(inner, shift));
            }
            LayerType::Objects(objects) if layer.visible => {
                objects.objects().try_for_each(|object| {
                    self.object(&object, shift)
                        .map_err(|cause| format!("object {}: {cause}", object.id()))
                })
            }
            LayerType::Tiles(tiles) if layer.visible => places_in(&tiles).try_for_each(|(x, y)| {
                let Some(tile) = tiles.get_tile(x, y) else { return Ok(()) };
                let corner = shift + DVec2::new(x.into(), f64::from(y) + 1.0) * self.cell;
                self.tile(&tile, corner).map_err(|cause| format!("cell {x},{y}: {cause}"))
            }),
            _ => {
                let sort = if layer.visible { "image" } else { "hidden" };
                self.skipped.add(format!("skipped: the {sort} layer {name:?}"));
                Ok(())
            }
        };
        read.map_err(|cause| invalid(format!("in the layer {name:?}, {cause}")))
    }

    /// A tile stands on its cell's bottom left `corner`, whatever its size.
    fn tile(&mut self, placed: &LayerTile, corner: DVec2) -> Result<(), String> {
        let Some(tile) = placed.get_tile() else {
            self.skipped.add(format!(
                "skipped: tiles that the tileset {:?} does not have",
                placed.get_tileset().name
            ));
            return Ok(());
        };
        let set = tile.tileset();
        let size = match &tile.image {
            _ if set.tile_render_size == tiled::TileRenderSize::Grid => self.cell,
            Some(image) => DVec2::new(image.width.into(), image.height.into()),
            None => DVec2::new(set.tile_width.into(), set.tile_height.into()),
        };
        let size = if placed.flip_d { DVec2::new(size.y, size.x) } else { size };
        let at = self.scale.place(corner + size * DVec2::new(0.5, -0.5));
        if tile.user_type == DROP_CLASS {
            let drop = definitions::loot(&tile.properties, &self.level, &mut self.skipped);
            self.drops.extend(drop.map(|drop| WaitingDrop::new(at, drop)));
            return Ok(());
        }
        let kind = self.kind_of_tile(&tile, placed.id())?;
        self.add(Block { shape: self.scale.rectangle(size), ..Block::new(kind, at) })
    }

    fn object(&mut self, object: &Object, shift: DVec2) -> Result<(), String> {
        let tile = object.get_tile().and_then(|placed| Some((placed.get_tile()?, placed.id())));
        let alignment = object.get_tile().map(|placed| placed.get_tileset().object_alignment);
        let drawn = self.scale.block(object, shift, alignment).and_then(|block| {
            match validate::shape(&block.shape) {
                _ if !object.visible => Err("hidden objects"),
                Ok(()) => Ok(block),
                Err(_) => Err("shapes that are not convex, have over 32 corners or have no size"),
            }
        });
        let Ok(drawn) = drawn.map_err(|what| self.skipped.add(format!("skipped: {what}"))) else {
            return Ok(());
        };
        if matches!(drawn.shape, crate::level::Shape::Polygon(_))
            && !matches!(object.shape, tiled::ObjectShape::Polygon { .. })
        {
            self.skipped.add("ellipses and capsules became polygons with 24 corners");
        }
        let exact = text(&object.properties, EXACT_BLOCK).map(ron::from_str::<Block>).transpose();
        let mut block = match exact
            .map_err(|error| format!("in its property `{EXACT_BLOCK}`, at {error}"))?
        {
            Some(exact) if coincide(&exact, &drawn) => exact,
            Some(exact) => Block { at: drawn.at, shape: drawn.shape, angle: drawn.angle, ..exact },
            None => drawn,
        };
        let (name, mut kind) = match &tile {
            Some((tile, id))
                if object.user_type.is_empty() || object.user_type == tile.user_type =>
            {
                let name = self.kind_of_tile(tile, *id)?;
                (name.clone(), self.level.kinds.get(&name).cloned().unwrap_or_default())
            }
            _ => self.class(&object.user_type, "object"),
        };
        definitions::apply(&object.properties, &mut kind)?;
        block.kind = self.register(name, kind)?;
        block.drop =
            definitions::loot(&object.properties, &self.level, &mut self.skipped).or(block.drop);
        if object.name != xml_safe(block.name.as_deref().unwrap_or_default()) {
            block.name = Some(object.name.clone()).filter(|name| !name.is_empty());
        }
        definitions::copy_free_properties(&object.properties, &mut block.properties);
        self.add(block)
    }

    fn add(&mut self, block: Block) -> Result<(), String> {
        validate::count(self.level.blocks.len() + 1, 0..=limits::BLOCKS, "blocks")
            .and_then(|()| validate::block(&block, &self.level))
            .map_err(|fault| fault.to_string())?;
        self.level.blocks.push(block);
        Ok(())
    }

    /// The name and the kind that a class stands for.
    fn class(&self, class: &str, otherwise: &str) -> (String, Kind) {
        let class = if class.trim().is_empty() { otherwise } else { class };
        let kinds = &self.level.kinds;
        let name = kinds
            .get(class)
            .map(|_| class.into())
            .or_else(|| definitions::known_name(kinds.names(), class));
        let name = name.unwrap_or(class.into());
        (name.clone(), kinds.get(&name).cloned().unwrap_or_default())
    }

    fn kind_of_tile(&mut self, tile: &Tile, id: u32) -> Result<String, String> {
        let key = (std::ptr::from_ref(tile.tileset()).addr(), id);
        if let Some(name) = self.kinds.get(&key) {
            return Ok(name.clone());
        }
        let (name, mut kind) =
            self.class(&tile.user_type, &format!("{} {id}", tile.tileset().name));
        if !tile.properties.contains_key("color") {
            kind.color = self.pictures.color_of(tile, id, &mut self.skipped).unwrap_or(kind.color);
        }
        definitions::apply(&tile.properties, &mut kind)?;
        kind.drop =
            definitions::loot(&tile.properties, &self.level, &mut self.skipped).or(kind.drop);
        definitions::copy_free_properties(&tile.properties, &mut kind.properties);
        // The first tile of a class says what that kind is, over the map's settings.
        let name = if self.kinds.values().any(|taken| *taken == name)
            || self.level.kinds.get(&name).is_none()
        {
            self.register(name, kind)?
        } else {
            self.level.kinds.insert(&name, kind);
            name
        };
        Ok(self.kinds.entry(key).or_insert(name).clone())
    }

    /// Returns the name, with a number added if another kind has it.
    fn register(&mut self, name: String, kind: Kind) -> Result<String, String> {
        let kinds = &mut self.level.kinds;
        let mut names =
            std::iter::once(name.clone()).chain((2..).map(|number| format!("{name} {number}")));
        let name = names
            .find(|name| kinds.get(name).is_none_or(|known| *known == kind))
            .unwrap_or_default();
        kinds.insert(&name, kind);
        validate::count(kinds.len(), 0..=limits::DEFINITIONS, "kinds")
            .map_err(|fault| fault.to_string())?;
        Ok(name)
    }

    fn give_drops(&mut self) {
        let key = |at: Point| [at.x, at.y].map(f64::to_bits);
        let blocks: HashMap<_, _> =
            self.level.blocks.iter().map(|(id, block)| (key(block.at), id)).collect();
        for waiting in self.drops.drain(..) {
            match blocks.get(&key(waiting.at)).and_then(|&id| self.level.blocks.get_mut(id)) {
                Some(block) => block.drop = Some(waiting.drop),
                None => self.level.waiting.push(waiting),
            }
        }
    }
}

/// Row by row from the top left, and in an infinite layer chunk by chunk.
fn places_in(layer: &TileLayer) -> impl Iterator<Item = (i32, i32)> + use<> {
    let mut areas: Vec<[i32; 4]> = match layer {
        TileLayer::Finite(finite) => vec![[0, 0, finite.height() as i32, finite.width() as i32]],
        TileLayer::Infinite(infinite) => {
            let (width, height) = (tiled::ChunkData::WIDTH as i32, tiled::ChunkData::HEIGHT as i32);
            infinite.chunks().map(|((x, y), _)| [y * height, x * width, height, width]).collect()
        }
    };
    areas.sort_unstable();
    areas.into_iter().flat_map(|[top, left, height, width]| {
        (top..top + height).flat_map(move |y| (left..left + width).map(move |x| (x, y)))
    })
}
