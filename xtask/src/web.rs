//! The site and the player, which are one page and one program.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
const PLAYER: &str = "carom-player.html";

/// Returns the site's folder.
pub fn build(repository: &Path) -> Result<PathBuf> {
    let out = repository.join("target/web");
    let bindings = bind(&compile(repository)?, &out.join("bindings"))?;
    let mut packer = GzEncoder::new(Vec::new(), Compression::best());
    packer.write_all(&bindings.program)?;
    let program = packer.finish()?;

    let read = |name: &str| fs::read_to_string(repository.join(name)).context(name.to_string());
    let scripts = [bindings.script, read("web/host.js")?, read("web/start.js")?].join("\n");
    let page = read("web/page.html")?
        .replace("{{icon}}", &BASE64_STANDARD.encode(read("assets/carom.svg")?))
        .replace("{{scripts}}", &scripts);

    // A new program has a new name, so that no cache can pair it with an old page.
    let name = format!("carom-{:08x}.bin", crc32fast::hash(&program));
    let reference = format!(r#" data-file="{name}" data-bytes="{}">"#, program.len());
    let index = page.replace("{{program}}", &reference);
    let version = format!("{:08x}", crc32fast::hash(index.as_bytes()));
    let worker = read("web/offline.js")?.replace("{{program}}", &name).replace("{{version}}", &version);
    let site = out.join("site");
    if site.exists() {
        fs::remove_dir_all(&site)?;
    }
    write(&site.join(name), &program)?;
    write(&site.join("index.html"), index.as_bytes())?;
    write(&site.join("offline.js"), worker.as_bytes())?;

    let player = page.replace("{{program}}", &format!(">{}", BASE64_STANDARD.encode(&program)));
    write(&out.join(PLAYER), player.as_bytes())?;
    let folders = directories::ProjectDirs::from("", "", "carom").context("you have no data folder")?;
    write(&folders.data_local_dir().join(PLAYER), player.as_bytes())?;
    Ok(site)
}

/// Returns the path of the wasm.
fn compile(repository: &Path) -> Result<PathBuf> {
    let library = Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]).output()?;
    ensure!(
        Path::new(String::from_utf8(library.stdout)?.trim()).is_dir(),
        "Rust's browser target is not installed; run `rustup target add {TARGET}`"
    );
    let status = Command::new("cargo")
        .args(["rustc", "--locked", "--lib", "--crate-type", "cdylib", "--profile", "browser"])
        .args(["--target", TARGET, "--target-dir", "target"])
        .current_dir(repository)
        .status()?;
    ensure!(status.success(), "the browser build failed");
    Ok(repository.join("target").join(TARGET).join("browser/carom.wasm"))
}

struct Bindings {
    script: String,
    program: Vec<u8>,
}

/// As a plain script, since a page on a disk may not import a module.
fn bind(wasm: &Path, folder: &Path) -> Result<Bindings> {
    Bindgen::new()
        .input_path(wasm)
        .no_modules(true)?
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    Ok(Bindings {
        script: fs::read_to_string(folder.join("carom.js"))?,
        program: fs::read(folder.join("carom_bg.wasm"))?,
    })
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let attempt = || {
        path.parent().map(fs::create_dir_all).transpose()?;
        fs::write(path, bytes)
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))?;
    println!("{:>9} bytes  {}", bytes.len(), path.display());
    Ok(())
}
