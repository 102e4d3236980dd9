use std::io::Read;
use std::path::Path;

use super::*;
use crate::exchange::{no_linked_files, open};
use crate::level::{ErrorKind, Level, limits};
use crate::slices::at_once;

const GATEHOUSE: &str = include_str!("../../../levels/gatehouse.level.ron");
const TEMPLATE: &str = include_str!("../../../web/page.html");
const ADDRESS: &str = "https://example.org/carom/";

fn opened(text: impl AsRef<[u8]>) -> Result<Opened, Error> {
    open(text.as_ref(), Path::new("sent.txt"), &no_linked_files)
}

fn source_of(text: impl AsRef<[u8]>) -> Source {
    at_once(Source::of_opened(&opened(text).unwrap())).unwrap()
}

#[test]
fn every_sort_of_file_comes_back_whole_from_its_link_and_is_never_saved_over_it() {
    let level = Level::from_ron(GATEHOUSE).unwrap();
    let replay = crate::Replay::record(&level, 3, [crate::Input::toward(4.0).launching(true); 50]);
    for file in [
        GATEHOUSE,
        include_str!("../../../levels/starter.pack.ron"),
        &crate::lab::shipped_lessons()[2].lesson(&Default::default()).to_ron(),
        &replay.unwrap().to_ron(),
    ] {
        let (sent, got) = (opened(file).unwrap(), opened(source_of(file).link(ADDRESS)).unwrap());
        assert_eq!((got.contents, got.lesson, got.format), (sent.contents, sent.lesson, None));
    }
}

/// Made with Python's zlib and base64, as `docs/format.md` describes it.
#[test]
fn a_link_of_version_1_keeps_opening() {
    let level = opened("#carom1.eNrzSS1LzdEoSy0qzszPs1Iw1FHIS8xNtVJQOtx5eGWeko5CUk5-cnaxlUK0RmKJlYKGiY6CqaZmrCYAK7kR7gAA").unwrap().contents.levels()[0].clone();
    assert_eq!((level.name.as_str(), level.blocks.len()), ("Één", 1));
}

#[test]
fn a_link_to_gatehouse_fits_a_chat_and_ends_in_a_letter() {
    let link = source_of(GATEHOUSE).link(" https://example.org/my games/#old ");
    assert!(link.starts_with("https://example.org/my%20games/#carom1.e") && link.ends_with('A'));
    assert!(link.len() <= LONGEST_SAFE_LINK, "{}", link.len());
}

#[test]
fn a_link_opens_as_people_send_it() {
    let source = source_of(GATEHOUSE);
    let link = source.link(ADDRESS);
    let wrapped: Vec<_> = link.as_bytes().chunks(72).map(String::from_utf8_lossy).collect();
    for text in [
        format!("Level: the gatehouse\n\nTry {link} and tell me what you think"),
        format!("[InternetShortcut]\r\nURL={link}\r\n"),
        format!("[my level]({link})."),
        format!("(see: {link})"),
        format!("<a href=\"{link}\">play</a>"),
        format!("> {}\n\nThanks", wrapped.join("\r\n> ")),
        format!("https://filter.example/?url={}&data=1", link.replace('#', "%23")),
    ] {
        assert_eq!(source_of(&text), source, "{text}");
    }
}

#[test]
fn a_level_that_mentions_a_link_is_still_that_level() {
    let link = source_of(GATEHOUSE).link(ADDRESS);
    let own = Contents::Level(Level { name: link.clone(), ..Level::default() }.into());
    for format in [Format::Ron, Format::Json] {
        assert_eq!(source_of(own.to_text(format).unwrap()).title, link);
    }
}

#[test]
fn a_link_that_is_cut_off_anywhere_says_so() {
    let link = source_of(GATEHOUSE).link("");
    // The last group may hold only the padding.
    for length in "#carom1".len()..link.len() - 4 {
        let error = opened(&link[..length]).unwrap_err();
        assert!(error.message().starts_with("the link is cut off"), "{length}: {error}");
    }
    let changed = format!("{}xxxx{}", &link[..200], &link[204..]);
    assert!(opened(changed).unwrap_err().message().contains("has been changed"));
    assert_eq!(opened("#carom2.abcd").unwrap_err().kind(), ErrorKind::NewerVersion);
}

#[test]
fn a_link_that_unpacks_past_the_limit_is_refused() {
    let huge = at_once(link::pack(&" ".repeat(limits::FILE_BYTES + 1)));
    assert_eq!(opened(huge).unwrap_err().message(), "the link unpacks to more than 64 MiB");
}

#[test]
fn an_address_is_whole_or_empty() {
    let are_good = ["", "HTTPS://a.org", "file:///a.html", "a.org/carom", "https://"]
        .map(|address| check_address(address).is_ok());
    assert_eq!(are_good, [true, true, true, false, false]);
}

#[test]
fn a_page_has_its_title_as_text_and_opens_as_its_source() {
    // This fails until the version in `web/page.html` follows a change of Carom's.
    let player = Player::new(TEMPLATE.into()).unwrap();
    let name = "</title></script><b>\"&#carom1.e %23carom1.e".into();
    let level = Contents::Level(Level { name, ..Level::default() }.into());
    let source = at_once(Source::of_contents(&level)).unwrap();
    let html = String::from_utf8(player.page(&source, PageFormat::Html).unwrap()).unwrap();
    assert!(html.contains("<title>&lt;/title&gt;&lt;/script&gt;&lt;b&gt;&quot;&amp;&#35;carom1.e"));
    assert_eq!(html.matches('<').count(), TEMPLATE.matches('<').count());
    assert_eq!(source_of(&html), source);

    let archive = std::io::Cursor::new(player.page(&source, PageFormat::Zip).unwrap());
    let (mut archive, mut index) = (zip::ZipArchive::new(archive).unwrap(), String::new());
    archive.by_name("index.html").unwrap().read_to_string(&mut index).unwrap();
    assert_eq!((archive.len(), index), (1, html));
}

#[test]
fn a_player_of_another_version_or_a_damaged_one_is_refused() {
    let old = TEMPLATE.replace(&Player::own_version(), "Carom 0.0.1");
    assert!(Player::new(old).unwrap_err().starts_with("is from Carom 0.0.1, and this is Carom"));
    assert_eq!(Player::new(TEMPLATE[..900].into()).unwrap_err(), "is damaged");
}
