//! The tilesets and templates of a map. One that cannot be read costs a note.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use glam::DVec2;

use super::cells;
use super::element::{Element, with_root};
use super::figure::Form;
use super::tileset::{Flips, Tileset};
use crate::exchange::layout::LinkedFiles;
use crate::exchange::notes::Losses;
use crate::level::file::read::decode_leniently;
use crate::level::{Error, Properties};

/// By the number of its first tile, the place of each tileset that one file uses.
pub(super) type Numbering = BTreeMap<u32, usize>;

#[derive(Clone, Copy, Debug)]
pub(super) struct PlacedTile {
    /// The tileset's place in [`Resources::tilesets`].
    pub set: usize,
    pub id: u32,
    pub flips: Flips,
}

/// An object, with whatever its template says and it does not.
#[derive(Clone, Debug, Default)]
pub(super) struct Object {
    pub name: String,
    pub class: Option<String>,
    pub tile: Option<PlacedTile>,
    pub form: Form,
    pub at: DVec2,
    pub size: DVec2,
    pub rotation: f64,
    pub is_hidden: bool,
    pub properties: Properties,
    /// The name of a template that could not be read.
    pub lost_template: Option<String>,
}

pub(super) struct Resources<'a> {
    pub linked: LinkedFiles<'a>,
    pub tilesets: Vec<Tileset>,
    pub skipped: Losses,
    cell: DVec2,
    tileset_places: HashMap<PathBuf, usize>,
    templates: HashMap<PathBuf, Rc<Object>>,
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

impl<'a> Resources<'a> {
    pub fn new(linked: LinkedFiles<'a>, cell: DVec2) -> Self {
        Self {
            linked,
            // For tiles that come before the first tileset.
            tilesets: vec![Tileset::missing("tile", cell)],
            skipped: Losses::default(),
            cell,
            tileset_places: HashMap::new(),
            templates: HashMap::new(),
        }
    }

    /// None for an empty cell.
    pub fn tile(gid: u32, numbering: &Numbering) -> Option<PlacedTile> {
        let (flips, number) = Flips::split(gid);
        let (first, set) = numbering.range(..=number).next_back().unwrap_or((&1, &0));
        (number > 0).then(|| PlacedTile { set: *set, id: number - first, flips })
    }

    /// Reads the tilesets that `elements` of `file` hold or name.
    pub fn numbering(&mut self, elements: &[Element], file: &Path) -> Result<Numbering, Error> {
        let mut numbering = Numbering::new();
        for element in elements {
            let place = match element.filled("source") {
                Some(source) => self.linked_tileset(LinkedFiles::path(file, &source)),
                None => {
                    self.tilesets.push(Tileset::read(*element, file, self.cell, &mut self.linked)?);
                    self.tilesets.len() - 1
                }
            };
            numbering.insert(element.count("firstgid")?.max(1), place);
        }
        Ok(numbering)
    }

    fn read_linked<T>(
        &mut self,
        path: &Path,
        read: impl FnOnce(&mut Self, Element) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let bytes = self.linked.read(path)?;
        with_root(&decode_leniently(&bytes).0, |root| read(self, root))
            .map_err(|error| error.in_file(path))
    }

    fn linked_tileset(&mut self, path: PathBuf) -> usize {
        if let Some(place) = self.tileset_places.get(&path) {
            return *place;
        }
        let tileset = self
            .read_linked(&path, |all, root| Tileset::read(root, &path, all.cell, &mut all.linked));
        let tileset = tileset.unwrap_or_else(|error| {
            self.skipped.add(format!(
                "tiles have stand-in colours and sizes, since their tileset cannot be read: {error}"
            ));
            Tileset::missing(&stem(&path), self.cell)
        });
        self.tilesets.push(tileset);
        *self.tileset_places.entry(path).or_insert(self.tilesets.len() - 1)
    }

    fn template(&mut self, path: PathBuf) -> Rc<Object> {
        if let Some(template) = self.templates.get(&path) {
            return template.clone();
        }
        let template = self.read_linked(&path, |all, root| {
            let numbering = all.numbering(root.child("tileset").as_slice(), &path)?;
            let object = root.child("object").ok_or_else(|| root.refuse("it has no object"))?;
            read_object(object, &Object::default(), &numbering)
        });
        let template = template.unwrap_or_else(|error| {
            self.skipped.add(format!("a template cannot be read: {error}"));
            Object { lost_template: Some(stem(&path)), ..Object::default() }
        });
        self.templates.entry(path).or_insert(template.into()).clone()
    }

    pub fn object(
        &mut self,
        element: Element,
        file: &Path,
        numbering: &Numbering,
    ) -> Result<Object, Error> {
        let template =
            element.filled("template").map(|name| self.template(LinkedFiles::path(file, &name)));
        read_object(element, &template.unwrap_or_default(), numbering)
    }
}

fn read_object(
    element: Element,
    template: &Object,
    numbering: &Numbering,
) -> Result<Object, Error> {
    let gid =
        element.text("gid").map(|text| cells::gid(&text).map_err(|cause| element.refuse(cause)));
    Ok(Object {
        name: element.text("name").map_or_else(|| template.name.clone(), String::from),
        class: element.class().or_else(|| template.class.clone()),
        tile: gid.transpose()?.map_or(template.tile, |gid| Resources::tile(gid, numbering)),
        form: Form::of(element)?.unwrap_or_else(|| template.form.clone()),
        at: element.vector(["x", "y"], DVec2::ZERO)?,
        size: element.vector(["width", "height"], template.size)?,
        rotation: element.number("rotation")?.unwrap_or(template.rotation),
        is_hidden: element.flag("visible").map_or(template.is_hidden, |is_visible| !is_visible),
        properties: element.properties(&template.properties),
        lost_template: template.lost_template.clone(),
    })
}
