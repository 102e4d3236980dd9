//! The pack's file, which is read again whenever the editor saves it.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use carom::{Error, Pack};

pub struct Source {
    path: PathBuf,
    seen: Option<(SystemTime, u64)>,
    /// The last one that was good.
    pack: Pack,
    error: Option<Error>,
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let about = std::fs::metadata(path).ok()?;
    Some((about.modified().ok()?, about.len()))
}

impl Source {
    pub fn open(path: PathBuf) -> Result<Self, Error> {
        Ok(Self { seen: stamp(&path), pack: Pack::load(&path)?, error: None, path })
    }

    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    /// What is wrong with the file as it is now.
    pub fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }

    /// Looks at the file, and returns whether there is a new pack.
    pub fn has_reloaded(&mut self) -> bool {
        let now = stamp(&self.path);
        if std::mem::replace(&mut self.seen, now) == now {
            return false;
        }
        self.error = Pack::load(&self.path).map(|pack| self.pack = pack).err();
        self.error.is_none()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_is_loaded_and_a_bad_file_leaves_the_last_good_pack() {
        let path = std::env::temp_dir().join(format!("carom-example-{}.ron", std::process::id()));
        let save =
            |fields: &str| std::fs::write(&path, format!("Level(version: 1, {fields})")).unwrap();
        save("");
        let mut source = Source::open(path.clone()).unwrap();
        assert!(!source.has_reloaded());
        save(r#"name: "Good""#);
        assert!(source.has_reloaded());
        save("nam: 3");
        assert!(!source.has_reloaded() && source.error().unwrap().line() == Some(1));
        assert_eq!(source.pack().levels[0].name, "Good");
        std::fs::remove_file(path).unwrap();
    }
}
