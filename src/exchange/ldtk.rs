//! LDtk projects: IntGrid, tile and entity layers, with each level a board.

use std::collections::HashMap;
use std::path::Path;

use glam::DVec2;
use serde_json::Value as Json;

use super::foreign_json::{self, items};
use super::layout::words::{color_code, named_color, spare_color};
use super::layout::{
    Board, Details, LayerId, Layout, LinkedFiles, Piece, Surround, Symbol, SymbolId, SymbolSort,
    apply_properties, free_properties, invalid,
};
use crate::level::file::read::decode_leniently;
use crate::level::{Color, Error, Kind, Properties};

const FARTHEST: f64 = 1e8;

pub(super) fn is_ldtk(root: &Json) -> bool {
    root["__header__"]["app"] == "LDtk"
        || root["defs"]["layers"].is_array()
        || root["layerInstances"].is_array()
}

fn number(json: &Json) -> f64 {
    json.as_f64().unwrap_or(0.0).clamp(-FARTHEST, FARTHEST)
}

fn vector(x: &Json, y: &Json) -> DVec2 {
    DVec2::new(number(x), number(y))
}

fn text(json: &Json) -> &str {
    json.as_str().unwrap_or_default()
}

fn fields(owner: &Json) -> Properties {
    let mut properties = Properties::new();
    for field in items(&owner["fieldInstances"]) {
        if let Some(value) = foreign_json::value(&field["__value"], 1) {
            properties.insert(text(&field["__identifier"]), value);
        }
    }
    properties
}

struct Reader<'a> {
    layout: Layout,
    path: &'a Path,
    linked: LinkedFiles<'a>,
    /// Of layers, entities and tilesets, by their `uid`.
    definitions: HashMap<i64, &'a Json>,
    /// By a layer's `uid` and a value, or by a tileset's and a tile.
    symbols: HashMap<(i64, i64), SymbolId>,
}

/// `root` is a project, or one level that a project keeps in a file of its own.
pub(super) fn read<'a>(
    root: &'a Json,
    path: &'a Path,
    linked: LinkedFiles<'a>,
) -> Result<Layout, Error> {
    let worlds = std::iter::once(root).chain(items(&root["worlds"]));
    let mut levels: Vec<&Json> = worlds.flat_map(|world| items(&world["levels"])).collect();
    levels.extend(root["layerInstances"].is_array().then_some(root));
    if levels.is_empty() {
        return Err(invalid("the LDtk project has no levels"));
    }
    let definitions = (["layers", "entities", "tilesets"].iter())
        .flat_map(|sort| items(&root["defs"][sort]))
        .filter_map(|one| Some((one["uid"].as_i64()?, one)));
    let grid = (items(&root["defs"]["layers"]).iter().map(|layer| number(&layer["gridSize"])))
        .chain(items(&root["layerInstances"]).iter().map(|layer| number(&layer["__gridSize"])))
        .find(|size| *size >= 1.0);

    let mut reader = Reader {
        layout: Layout::new(DVec2::splat(grid.unwrap_or(16.0)), Surround::Map),
        path,
        linked,
        definitions: definitions.collect(),
        symbols: HashMap::new(),
    };
    levels.into_iter().try_for_each(|level| reader.level(level))?;
    reader.linked.note_lost_pictures(&mut reader.layout.skipped);
    Ok(reader.layout)
}

impl<'a> Reader<'a> {
    fn definition(&self, uid: &Json) -> &'a Json {
        uid.as_i64().and_then(|uid| self.definitions.get(&uid).copied()).unwrap_or(&Json::Null)
    }

    fn level(&mut self, listed: &Json) -> Result<(), Error> {
        let name = text(&listed["identifier"]).replace('_', " ");
        let separate =
            listed["externalRelPath"].as_str().filter(|_| !listed["layerInstances"].is_array());
        let separate = separate.map(|file| {
            let path = LinkedFiles::path(self.path, file);
            let parse = |bytes: Vec<u8>| {
                foreign_json::parse(&decode_leniently(&bytes).0)
                    .map_err(|error| error.in_file(&path))
            };
            self.linked.read(&path).and_then(parse).unwrap_or_else(|error| {
                self.layout.skipped.add(format!(
                    "the level {name:?} is empty, since its file cannot be read: {error}"
                ));
                listed.clone()
            })
        });
        let level = separate.as_ref().unwrap_or(listed);
        let mut board =
            Board::new(&name, vector(&level["pxWid"], &level["pxHei"]).max(self.layout.pitch));
        board.settings.properties = fields(level);
        self.layout.add_board(board)?;
        // They are listed from the top down.
        items(&level["layerInstances"]).iter().rev().try_for_each(|layer| self.layer(layer))
    }

    fn layer(&mut self, layer: &Json) -> Result<(), Error> {
        let sort = text(&layer["__type"]);
        let doubt = match sort {
            "AutoLayer" => Some("rules draw it from another layer"),
            _ => (layer["visible"] == false).then_some("it is hidden in the project"),
        };
        let id = self.layout.layer(text(&layer["__identifier"]), doubt)?;
        let shift = vector(&layer["__pxTotalOffsetX"], &layer["__pxTotalOffsetY"]);
        let cell = DVec2::splat(number(&layer["__gridSize"]).max(1.0));
        if sort == "IntGrid" {
            return self.int_grid(layer, id, shift, cell);
        }
        for tile in items(&layer["gridTiles"]).iter().chain(items(&layer["autoLayerTiles"])) {
            let symbol = self.tile_symbol(layer, tile, cell)?;
            let corner = shift + vector(&tile["px"][0], &tile["px"][1]);
            self.layout.place(Piece::rectangle(id, symbol, corner, cell))?;
        }
        items(&layer["entityInstances"])
            .iter()
            .try_for_each(|entity| self.entity(entity, id, shift, cell))
    }

    fn int_grid(
        &mut self,
        layer: &Json,
        id: LayerId,
        shift: DVec2,
        cell: DVec2,
    ) -> Result<(), Error> {
        let listed = items(&layer["intGridCsv"]).iter().map(number).enumerate();
        // Before LDtk 0.8 only the filled cells were listed, with values from 0.
        let old = items(&layer["intGrid"]).iter().filter(|_| !layer["intGridCsv"].is_array());
        let old = old.map(|cell| (number(&cell["coordId"]) as usize, number(&cell["v"]) + 1.0));
        let width = (number(&layer["__cWid"]) as usize).max(1);
        for (index, value) in listed.chain(old).filter(|(_, value)| *value != 0.0) {
            let symbol = self.value_symbol(layer, value as i64)?;
            let corner = shift + DVec2::new((index % width) as f64, (index / width) as f64) * cell;
            self.layout.place(Piece::rectangle(id, symbol, corner, cell))?;
        }
        Ok(())
    }

    fn value_symbol(&mut self, layer: &Json, value: i64) -> Result<SymbolId, Error> {
        let key = (layer["layerDefUid"].as_i64().unwrap_or(-1), value);
        if let Some(id) = self.symbols.get(&key) {
            return Ok(*id);
        }
        let values =
            items(&self.definition(&layer["layerDefUid"])["intGridValues"]).iter().zip(1..);
        let about = values
            .into_iter()
            .find(|(about, place)| about["value"].as_i64().unwrap_or(*place) == value);
        let about = about.map_or(&Json::Null, |(about, _)| about);
        let name = match text(&about["identifier"]).trim() {
            "" => format!("{} {value}", text(&layer["__identifier"])),
            name => name.into(),
        };
        let color = color_code(text(&about["color"])).unwrap_or(spare_color(value as usize));
        let id = self.layout.symbol(Symbol::new(
            &name,
            Kind { color, ..Kind::default() },
            SymbolSort::Cell,
        ))?;
        Ok(*self.symbols.entry(key).or_insert(id))
    }

    fn color_in(&mut self, tileset: &Json, corner: DVec2, size: DVec2) -> Option<Color> {
        let path = LinkedFiles::path(self.path, tileset["relPath"].as_str()?);
        let picture = self.linked.picture(&path)?;
        self.linked.tile_color(
            &picture,
            [corner.x, corner.y, size.x, size.y].map(|n| n as u32),
            None,
        )
    }

    fn tile_symbol(&mut self, layer: &Json, tile: &Json, cell: DVec2) -> Result<SymbolId, Error> {
        let id = tile["t"].as_i64().or(tile["d"][1].as_i64()).unwrap_or(0);
        let key = (layer["__tilesetDefUid"].as_i64().unwrap_or(-2), id);
        if let Some(id) = self.symbols.get(&key) {
            return Ok(*id);
        }
        let tileset = self.definition(&layer["__tilesetDefUid"]);
        let tag = items(&tileset["enumTags"])
            .iter()
            .find(|tag| items(&tag["tileIds"]).iter().any(|tagged| *tagged == id));
        let name = format!(
            "{} {id}",
            tag.map_or(&tileset["identifier"], |tag| &tag["enumValueId"])
                .as_str()
                .unwrap_or("tile")
        );
        let color = self.color_in(tileset, vector(&tile["src"][0], &tile["src"][1]), cell);
        let kind = Kind { color: color.unwrap_or(spare_color(id as usize)), ..Kind::default() };
        let id = self.layout.symbol(Symbol::new(&name, kind, SymbolSort::Cell))?;
        Ok(*self.symbols.entry(key).or_insert(id))
    }

    fn entity(
        &mut self,
        entity: &Json,
        layer: LayerId,
        shift: DVec2,
        cell: DVec2,
    ) -> Result<(), Error> {
        let (about, given) = (self.definition(&entity["defUid"]), fields(entity));
        let size = [entity, about].map(|owner| vector(&owner["width"], &owner["height"]));
        let size = size.into_iter().find(|size| size.min_element() > 0.0).unwrap_or(cell);
        let variety = given.iter().find(|(name, _)| {
            ["type", "kind", "color", "colour"]
                .iter()
                .any(|known| name.to_lowercase().ends_with(known))
        });
        let variety = variety
            .and_then(|(_, value)| value.as_str())
            .filter(|word| !word.starts_with('#'))
            .unwrap_or_default();
        let name = format!("{} {variety}", entity["__identifier"].as_str().unwrap_or("entity"));
        let tile = &entity["__tile"];
        let pictured = self.color_in(
            self.definition(&tile["tilesetUid"]),
            vector(&tile["x"], &tile["y"]),
            vector(&tile["w"], &tile["h"]),
        );
        let own = [&entity["__smartColor"], &about["color"]]
            .into_iter()
            .find_map(|code| color_code(text(code)));
        let mut kind = Kind::default();
        kind.color = named_color(variety).or(pictured).or(own).unwrap_or(kind.color);
        apply_properties(&given, &mut kind, &mut self.layout.skipped);
        let name = Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or("entity");
        let symbol = self.layout.symbol(Symbol::new(name, kind, SymbolSort::Object))?;
        let mut details = Details::default();
        free_properties(&given, &[], &mut details.properties);
        let pivot =
            vector(&entity["__pivot"][0], &entity["__pivot"][1]).clamp(DVec2::ZERO, DVec2::ONE);
        let corner = shift + vector(&entity["px"][0], &entity["px"][1]) - pivot * size;
        let details = (details != Details::default()).then(|| details.into());
        self.layout.place(Piece { details, ..Piece::rectangle(layer, symbol, corner, size) })
    }
}
