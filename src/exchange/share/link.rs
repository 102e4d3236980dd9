//! `ADDRESS#carom1.DATA`, where the data is a RON file in zlib and then in base64 for URLs.

use std::io::{self, Read, Write};

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

use crate::level::{Error, ErrorKind, limits};
use crate::slices::Meter;

/// Links are stored data: a new way of packing gets a new number, and the old ones are still read.
const VERSION: &str = "1";
const MARK: &str = "carom";
/// In characters. Chats and e-mail programs may cut a longer one.
pub(crate) const LONGEST_SAFE_LINK: usize = 2_000;

/// The fragment that holds `ron`, with its `#`.
pub(super) async fn pack(ron: &str) -> String {
    let (mut packer, mut meter) =
        (ZlibEncoder::new(Vec::new(), Compression::best()), Meter::default());
    for chunk in ron.as_bytes().chunks(4096) {
        // Writing to memory does not fail.
        let _ = packer.write_all(chunk);
        meter.spend(chunk.len()).await;
    }
    let mut packed = packer.finish().unwrap_or_default();
    // Zeros make it end in a letter, since chats take a last `-` or `_` for punctuation.
    packed.resize((packed.len() + 1).next_multiple_of(3), 0);
    format!("#{MARK}{VERSION}.{}", BASE64_URL_SAFE_NO_PAD.encode(packed))
}

/// An address as it was typed, made ready to stand in front of a link.
pub(crate) fn tidy_address(address: &str) -> String {
    address.split('#').next().unwrap_or_default().trim().replace(char::is_whitespace, "%20")
}

/// Says what is wrong with an address to put in front of links. An empty one is allowed.
pub(crate) fn check_address(address: &str) -> Result<(), &'static str> {
    let address = address.trim().to_ascii_lowercase();
    let is_whole =
        |scheme: &&str| address.strip_prefix(scheme).is_some_and(|rest| !rest.is_empty());
    if address.is_empty() || ["https://", "http://", "file://"].iter().any(is_whole) {
        Ok(())
    } else {
        Err("expected a whole address, which starts with https://")
    }
}

/// A link in a text.
pub(in crate::exchange) struct FoundLink<'a> {
    text: &'a str,
    /// Of its mark, in bytes.
    offset: usize,
    version: &'a str,
    /// With whatever follows the link.
    data: &'a str,
}

/// The first. Some mail filters write `%23` for its `#`.
pub(in crate::exchange) fn find_link(text: &str) -> Option<FoundLink<'_>> {
    text.match_indices(MARK).find_map(|(offset, _)| {
        let (before, after) = (&text[..offset], &text[offset + MARK.len()..]);
        let (version, rest) = after.split_at(after.bytes().take_while(u8::is_ascii_digit).count());
        let is_marked = !version.is_empty() && (before.ends_with('#') || before.ends_with("%23"));
        let data = if rest.trim().is_empty() { "" } else { rest.strip_prefix('.')? };
        // Prose can name the mark. The data of this version starts with zlib's header.
        let first = data.chars().find(|character| !character.is_whitespace() && *character != '>');
        let is_prose = version == VERSION && first.is_some_and(|first| first != 'e');
        (is_marked && !is_prose).then_some(FoundLink { text, offset, version, data })
    })
}

/// The bytes of the file that it holds.
pub(in crate::exchange) fn unpack(link: &FoundLink) -> Result<Vec<u8>, Error> {
    let refusal = |kind: ErrorKind, message: &str| {
        Err(Error::new(kind, message).at_offset(link.text, link.offset))
    };
    if link.version != VERSION {
        return refusal(ErrorKind::NewerVersion, "the link was made by a newer Carom");
    }
    // E-mail wraps and quotes a long line. Words after the link do no harm, since zlib marks its own end.
    let mut digits: Vec<u8> = (link.data.bytes())
        .filter(|byte| !byte.is_ascii_whitespace() && *byte != b'>')
        .take_while(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte))
        .collect();
    digits.truncate(digits.len() / 4 * 4);
    let packed = BASE64_URL_SAFE_NO_PAD.decode(digits).unwrap_or_default();
    let mut file = Vec::new();
    let mut unpacker = ZlibDecoder::new(packed.as_slice()).take(limits::FILE_BYTES as u64 + 1);
    const AGAIN: &str = "copy the whole of it again, or ask for it as a page";
    match unpacker.read_to_end(&mut file) {
        Ok(length) if length > limits::FILE_BYTES => refusal(
            ErrorKind::Invalid,
            &format!("the link unpacks to more than {} MiB", limits::FILE_BYTES >> 20),
        ),
        Ok(1..) => Ok(file),
        Err(error) if error.kind() != io::ErrorKind::UnexpectedEof => {
            refusal(ErrorKind::Syntax, &format!("the link is cut off or has been changed; {AGAIN}"))
        }
        Ok(0) | Err(_) => refusal(ErrorKind::Syntax, &format!("the link is cut off; {AGAIN}")),
    }
}
