//! The further files that a map names: tilesets, templates, levels and pictures.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use image::RgbaImage;

use super::invalid;
use crate::exchange::notes::Losses;
use crate::exchange::pixels;
use crate::level::{Color, Error, limits};

const MOST_FILES: usize = 4_000;
/// Over all pictures. The same number again may be looked at for the tiles' colours.
const MOST_PIXELS: u64 = 128_000_000;

/// Gives the bytes of a further file, or an error that names it.
pub(crate) type Resolver<'a> = &'a dyn Fn(&Path) -> Result<Vec<u8>, Error>;

/// The resolver for bytes that come from no folder.
pub(crate) fn no_linked_files(path: &Path) -> Result<Vec<u8>, Error> {
    Err(Error::io("read the file", &std::io::ErrorKind::NotFound.into()).in_file(path))
}

pub(in crate::exchange) struct LinkedFiles<'a> {
    resolver: Resolver<'a>,
    files: usize,
    bytes: usize,
    pixels_held: u64,
    pixels_looked_at: u64,
    pictures: HashMap<PathBuf, Option<Arc<RgbaImage>>>,
    lost_pictures: Vec<Error>,
}

impl<'a> LinkedFiles<'a> {
    pub fn new(resolver: Resolver<'a>) -> Self {
        let pictures = HashMap::new();
        Self {
            resolver,
            files: 0,
            bytes: 0,
            pixels_held: 0,
            pixels_looked_at: 0,
            pictures,
            lost_pictures: Vec::new(),
        }
    }

    /// Where `name` leads when the file `from` gives it.
    pub fn path(from: &Path, name: &str) -> PathBuf {
        let name = name.strip_prefix("./").unwrap_or(name).replace('\\', "/");
        from.parent().unwrap_or(Path::new("")).join(name)
    }

    pub fn read(&mut self, path: &Path) -> Result<Vec<u8>, Error> {
        self.files += 1;
        if self.files > MOST_FILES || self.bytes > limits::FILE_BYTES {
            let most = limits::FILE_BYTES >> 20;
            return Err(invalid(format!(
                "no more than {MOST_FILES} further files, of {most} MiB in all, are read"
            )));
        }
        (self.resolver)(path).inspect(|bytes| self.bytes += bytes.len())
    }

    pub fn picture(&mut self, path: &Path) -> Option<Arc<RgbaImage>> {
        if let Some(known) = self.pictures.get(path) {
            return known.clone();
        }
        let picture = match self.read(path) {
            Ok(bytes) => self.decode(&bytes, path),
            Err(error) => self.lose(error),
        };
        self.pictures.entry(path.into()).or_insert(picture).clone()
    }

    fn lose(&mut self, error: Error) -> Option<Arc<RgbaImage>> {
        self.lost_pictures.push(error);
        None
    }

    /// Names the first few pictures that could not be read.
    pub fn note_lost_pictures(&self, skipped: &mut Losses) {
        const NAMED: usize = 3;
        for error in self.lost_pictures.iter().take(NAMED) {
            skipped.add(format!(
                "tiles have stand-in colours, since their picture cannot be read: {error}"
            ));
        }
        if self.lost_pictures.len() > NAMED {
            skipped.add(format!("{} pictures in all cannot be read", self.lost_pictures.len()));
        }
    }

    /// `file` is the picture's own, or the one that it is in.
    pub fn decode(&mut self, bytes: &[u8], file: &Path) -> Option<Arc<RgbaImage>> {
        if self.pixels_held > MOST_PIXELS {
            return self.lose(invalid("the map's pictures are too large in all").in_file(file));
        }
        match pixels::decode(bytes) {
            Ok(picture) => {
                self.pixels_held += u64::from(picture.width()) * u64::from(picture.height());
                Some(picture.into())
            }
            Err(error) => self.lose(error.in_file(file)),
        }
    }

    /// The mean colour of `[x, y, width, height]`, without pixels of the colour `clear`.
    pub fn tile_color(
        &mut self,
        picture: &RgbaImage,
        [x, y, width, height]: [u32; 4],
        clear: Option<Color>,
    ) -> Option<Color> {
        let (width, height) = (width.min(picture.width()), height.min(picture.height()));
        self.pixels_looked_at += u64::from(width) * u64::from(height);
        (self.pixels_looked_at <= MOST_PIXELS).then_some(())?;
        let (xs, ys) = (x..x.saturating_add(width), y..y.saturating_add(height));
        pixels::mean_color(picture, xs, ys, |color| Some(color) != clear).map(|(color, _)| color)
    }
}
