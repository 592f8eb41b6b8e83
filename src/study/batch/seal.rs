//! Values as bytes that another process can check and read.

use std::io::{self, Read};

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use crate::{Error, Result};

/// What is kept or sent starts with this, since another release may have other rules and other fields.
pub(super) const RELEASE: &str = env!("CARGO_PKG_VERSION");
/// The releases that play the fights that this one does, and lay out their sums and jobs alike. A release adds itself.
/// The stored results among the tests' data fail when a rule or a sealed type changes, and the list then starts anew.
const ALIKE: [&str; 1] = ["0.1.0"];
/// The length and the checksum of what follows.
const FRAME: usize = 16;

/// Refuses the fights of a release that cannot be mixed with this one's.
pub(super) fn check_release(release: &str) -> Result<()> {
    if release == RELEASE || ALIKE.contains(&release) {
        return Ok(());
    }
    let error = Error::new(format!("guardbreak {release} made this, and its rules may differ from those of {RELEASE}"));
    Err(error.help("use that release, or run it again"))
}

pub(super) fn seal(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = postcard::to_extend(value, vec![0; FRAME]).expect("what is sealed is plain data");
    let (frame, body) = bytes.split_at_mut(FRAME);
    frame.copy_from_slice([body.len() as u64, xxh3_64(body)].map(u64::to_le_bytes).as_flattened());
    bytes
}

/// Reads one sealed value, and says how many bytes that took.
pub(super) fn unseal<T: DeserializeOwned>(mut from: impl Read) -> io::Result<(T, u64)> {
    let (mut frame, mut body) = ([[0; 8]; 2], Vec::new());
    let torn = || io::Error::other("it is damaged or cut short");
    let frame_read = from.read_exact(frame.as_flattened_mut());
    frame_read.map_err(|error| if error.kind() == io::ErrorKind::UnexpectedEof { torn() } else { error })?;
    let [length, checksum] = frame.map(u64::from_le_bytes);
    from.take(length).read_to_end(&mut body)?;
    if xxh3_64(&body) != checksum {
        return Err(torn());
    }
    Ok((postcard::from_bytes(&body).map_err(|cause| io::Error::other(cause.to_string()))?, FRAME as u64 + length))
}
