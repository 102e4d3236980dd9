//! One HTML file that plays with no network: the player, with a title and a link filled in.

use std::io::{Cursor, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;

use super::Source;
use crate::level::{Error, ErrorKind, FORMAT_VERSION};
use crate::picture::xml_text;
use crate::sim::PHYSICS_VERSION;

const TITLE_SLOT: &str = "<title>Carom</title>";
const SOURCE_SLOT: &str = r#"<meta name="carom-source" content="">"#;
const BEFORE_VERSION: &str = r#"<meta name="generator" content=""#;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PageFormat {
    Html,
    /// With the page as `index.html`, as itch.io takes it.
    Zip,
}

impl PageFormat {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Html => "html",
            Self::Zip => "zip",
        }
    }

    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "html" | "htm" => Some(Self::Html),
            "zip" => Some(Self::Zip),
            _ => None,
        }
    }
}

/// The page that `cargo xtask web` builds, with nothing in it to play yet.
#[derive(Debug)]
pub(crate) struct Player(String);

impl Player {
    pub const FILE_NAME: &str = "carom-player.html";

    /// A player of another version might refuse the file, or play it differently.
    pub fn own_version() -> String {
        let number = env!("CARGO_PKG_VERSION");
        format!("Carom {number}, format {FORMAT_VERSION}, physics {PHYSICS_VERSION}")
    }

    /// The error completes "the player ...".
    pub fn new(html: String) -> Result<Self, String> {
        let version = html.split(BEFORE_VERSION).nth(1).and_then(|rest| rest.split('"').next());
        let is_whole = html.contains(TITLE_SLOT)
            && html.contains(SOURCE_SLOT)
            && html.trim_end().ends_with("</html>");
        match version {
            Some(version) if version != Self::own_version() => {
                Err(format!("is from {version}, and this is {}", Self::own_version()))
            }
            Some(_) if is_whole => Ok(Self(html)),
            Some(_) | None => Err("is damaged".into()),
        }
    }

    pub fn page(&self, source: &Source, format: PageFormat) -> Result<Vec<u8>, Error> {
        let title = if source.title.trim().is_empty() { "Carom" } else { &source.title };
        // With its `#` escaped, a title cannot pass for the link when the page is opened in Carom.
        let title = xml_text(title).replace("#carom", "&#35;carom").replace("%23", "&#37;23");
        let link = format!(r#"<meta name="carom-source" content="{}">"#, source.fragment);
        let html = self.0.replacen(SOURCE_SLOT, &link, 1);
        let html = html.replacen(TITLE_SLOT, &format!("<title>{title}</title>"), 1);
        match format {
            PageFormat::Html => Ok(html.into_bytes()),
            PageFormat::Zip => zipped(&html).map_err(|error| {
                Error::new(ErrorKind::Io, format!("the archive cannot be made: {error}"))
            }),
        }
    }
}

fn zipped(html: &str) -> zip::result::ZipResult<Vec<u8>> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("index.html", SimpleFileOptions::default())?;
    archive.write_all(html.as_bytes())?;
    Ok(archive.finish()?.into_inner())
}
