//! The binary files of a training run: a line that says what one holds, a version, the contents
//! and a checksum.

use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

const VERSION: u8 = 1;

/// Why some bytes are not the lessons of a training run.
#[derive(Debug, thiserror::Error)]
pub enum LessonsError {
    /// The file is cut short, or holds something else.
    #[error("it is not a whole file of lessons")]
    Damaged,
    /// The file is of a version that this program does not read.
    #[error("its lessons are of version {0}, and this sixfold reads version {VERSION}")]
    Version(u8),
}

pub(crate) fn to_bytes(heading: &[u8], contents: &impl Serialize) -> Vec<u8> {
    let mut bytes = postcard::to_extend(contents, [heading, &[VERSION]].concat())
        .expect("lessons are plain data");
    bytes.extend(Sha256::digest(&bytes));
    bytes
}

pub(crate) fn from_bytes<T: DeserializeOwned>(
    heading: &[u8],
    bytes: &[u8],
) -> Result<T, LessonsError> {
    let (body, sum) = bytes.split_last_chunk::<32>().ok_or(LessonsError::Damaged)?;
    match body.strip_prefix(heading) {
        Some([VERSION, contents @ ..]) if sum[..] == Sha256::digest(body)[..] => {
            postcard::from_bytes(contents).map_err(|_| LessonsError::Damaged)
        }
        Some(&[version, ..]) if version != VERSION => Err(LessonsError::Version(version)),
        _ => Err(LessonsError::Damaged),
    }
}
